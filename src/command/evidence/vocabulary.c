#include "command/evidence/vocabulary.h"

#include "base/partition.h"

typedef struct {
    Arena *arena;
    const Bank *bank;
    Map node_of; /* A predicate or function to its node plus one. */
    Indexes classes;
    uint32_t sentence;       /* The node of the sentence at hand. */
    VEC(MapEntry) constants; /* Each with the node of a sentence that has it. */
} Connections;

static void connect_term(Connections *connections, const Term *term)
{
    Arena *arena = connections->arena;
    budget_spend(2);
    for (uint32_t i = 0; i < term->arity; i++)
        connect_term(connections, term->args[i]);
    if (term_is_variable(term) || term->symbol < SYMBOL_FIRST_NAMED)
        return;
    if (term->arity == 0 && symbol_info(connections->bank, term->symbol)->kind == KIND_FUNCTION) {
        vec_push(arena, &connections->constants, (MapEntry){term->symbol, connections->sentence});
        return;
    }
    uint64_t *node = map_at(arena, &connections->node_of, term->symbol);
    if (!*node)
        *node = connections->sentence + 1;
    partition_join(&connections->classes, (uint32_t)*node - 1, connections->sentence);
}

static bool connect_atom(const Term *atom, Polarity polarity, void *connections)
{
    (void)polarity;
    connect_term(connections, atom);
    return true;
}

/* Each conjunct of a premise is a sentence of its own. */
static void connect(Connections *connections, const Formula *sentence, bool whole)
{
    if (!whole && sentence->kind == FORMULA_AND) {
        for (uint32_t i = 0; i < sentence->count; i++)
            connect(connections, sentence->parts[i], false);
        return;
    }
    connections->sentence = partition_add(connections->arena, &connections->classes);
    formula_each_atom(sentence, POLARITY_BOTH, connect_atom, connections);
}

const Map *question_vocabulary(Arena *arena, const Bank *bank, const Problem *problem,
                               const Formula *question)
{
    Connections connections = {.arena = arena, .bank = bank};
    connect(&connections, question, true);
    if (!connections.node_of.entries.count)
        return NULL;
    vec_each (premise, &problem->premises)
        connect(&connections, premise->formula, false);
    Map *vocabulary = NEW(arena, Map);
    vec_each (entry, &connections.node_of.entries)
        if (partition_find(&connections.classes, (uint32_t)entry->value - 1) == 0)
            map_add(arena, vocabulary, entry->key);
    vec_each (entry, &connections.constants)
        if (partition_find(&connections.classes, (uint32_t)entry->value) == 0)
            map_add(arena, vocabulary, entry->key);
    return vocabulary;
}
