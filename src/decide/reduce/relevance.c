#include "decide/reduce/relevance.h"

#include "base/graph.h"
#include "base/sort.h"
#include "decide/reduce/neighbourhood.h"

/* A key is twice a symbol, and one more for a predicate that occurs negatively. */
typedef struct {
    Graph places; /* From a key to the statements that have it. */
    Map place_of; /* For each facts statement. */
    size_t least_horizon;
} Occurrences;

typedef struct {
    Arena *arena;
    Indexes keys;
    bool opposite; /* Lists the keys that the atoms could resolve with. */
} KeyList;

static void list_names(KeyList *list, const Term *term)
{
    budget_spend(2);
    for (uint32_t i = 0; i < term->arity; i++) {
        if (!term_is_variable(term->args[i]))
            vec_push(list->arena, &list->keys, 2 * term->args[i]->symbol);
        list_names(list, term->args[i]);
    }
}

static bool list_keys(const Term *atom, Polarity polarity, void *context)
{
    KeyList *list = context;
    if (polarity & POLARITY_POSITIVE)
        vec_push(list->arena, &list->keys, 2 * atom->symbol + list->opposite);
    if (polarity & POLARITY_NEGATIVE)
        vec_push(list->arena, &list->keys, 2 * atom->symbol + !list->opposite);
    list_names(list, atom);
    return true;
}

static bool is_premise(const Statement *statement)
{
    return statement->kind != STATEMENT_QUERY && statement->kind != STATEMENT_HYPOTHESIS &&
           statement->kind != STATEMENT_TASK;
}

static void *index_occurrences(Arena *arena, const Theory *theory)
{
    Occurrences *index = NEW(arena, Occurrences);
    Arena *scratch = arena_new(arena);
    KeyList list = {.arena = scratch};
    Arcs arcs = {0};
    for (uint32_t place = 0; place < theory->statements.count; place++, list.keys.count = 0) {
        const Statement *statement = theory->statements.at[place];
        if (statement->kind == STATEMENT_SENTENCE) {
            formula_each_atom(statement->sentence, POLARITY_POSITIVE, list_keys, &list);
        } else if (statement->kind == STATEMENT_FACTS) {
            vec_push(scratch, &list.keys, 2 * statement->facts->predicate);
            *map_at(arena, &index->place_of, (uintptr_t)statement) = place;
        } else if (is_premise(statement)) {
            index->least_horizon = place + 1;
        }
        vec_each (key, &list.keys)
            vec_push(scratch, &arcs, (Arc){*key, place});
    }
    index->places = graph_new(arena, 2 * bank_symbol_count(theory->bank), &arcs);
    arena_free(scratch);
    return index;
}

size_t relevance_least_horizon(const Theory *theory)
{
    return ((const Occurrences *)theory_derived(theory, index_occurrences))->least_horizon;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Occurrences *index;
    size_t room, horizon;
    KeyList queue;
    Map visited, taken;
    Indexes sentences; /* Their places. */
    Selection selection;
} Walk;

static size_t size_at(const Walk *walk, uint32_t place)
{
    const Statement *statement = walk->theory->statements.at[place];
    if (place >= walk->horizon || map_find(&walk->taken, place))
        return 0;
    return statement->kind == STATEMENT_FACTS ? statement->facts->count : 1;
}

/* What led to a sentence is there to resolve with it already, so no other partner is sought. */
static void take_sentence(Walk *walk, uint32_t place, uint32_t by_key)
{
    Indexes *keys = &walk->queue.keys;
    size_t kept = keys->count;
    vec_push(walk->arena, &walk->sentences, place);
    formula_each_atom(walk->theory->statements.at[place]->sentence, POLARITY_POSITIVE, list_keys,
                      &walk->queue);
    bool spared = false;
    for (size_t i = kept; i < keys->count; i++) {
        if (!spared && keys->at[i] == (by_key ^ 1))
            spared = true;
        else
            keys->at[kept++] = keys->at[i];
    }
    keys->count = kept;
}

static void visit(Walk *walk, uint32_t key)
{
    const Graph *places = &walk->index->places;
    budget_spend(5);
    if (key >= places->count || !map_add(walk->arena, &walk->visited, key))
        return;
    size_t size = 0;
    graph_each (place, places, key) {
        budget_spend(2);
        size += size_at(walk, *place);
        if (size > walk->room)
            return;
        if (*place >= walk->horizon)
            break;
    }
    walk->room -= size;
    graph_each (place, places, key) {
        if (*place >= walk->horizon)
            break;
        if (!map_add(walk->arena, &walk->taken, *place))
            continue;
        const Statement *statement = walk->theory->statements.at[*place];
        if (statement->kind == STATEMENT_SENTENCE)
            take_sentence(walk, *place, key);
        for (size_t i = 0; statement->kind == STATEMENT_FACTS && i < statement->facts->count; i++)
            vec_push(walk->arena, &walk->selection.facts, (StoredFact){statement, i});
    }
}

/* What follows from an atom is often little where what leads to it is much, or the other way round.
 * So the keys of each sign are a queue of their own, and the one that has taken less goes next. */
static void visit_all(Walk *walk)
{
    const Indexes *keys = &walk->queue.keys;
    size_t next[2] = {0}, used[2] = {0};
    while (walk->room > 0) {
        for (uint32_t sign = 0; sign < 2; sign++)
            while (next[sign] < keys->count && keys->at[next[sign]] % 2 != sign)
                next[sign]++;
        const bool sign = next[0] == keys->count || (next[1] < keys->count && used[1] < used[0]);
        if (next[sign] == keys->count)
            return;
        const size_t room = walk->room;
        visit(walk, keys->at[next[sign]++]);
        used[sign] += room - walk->room;
    }
}

static void take_neighbours(Walk *walk, const Question *question)
{
    Arena *arena = walk->arena;
    const Theory *theory = walk->theory;
    const Selection near = neighbourhood_select(arena, theory, question, walk->room / 2);
    walk->selection.examples = near.examples;
    vec_each (example, &near.examples) {
        const Formula *description = theory_example(arena, theory, *example).description;
        if (description)
            formula_each_atom(description, POLARITY_POSITIVE, list_keys, &walk->queue);
    }
    vec_each (fact, &near.facts) {
        if (*map_find(&walk->index->place_of, (uintptr_t)fact->statement) >= walk->horizon)
            continue;
        vec_push(arena, &walk->selection.facts, *fact);
        vec_push(arena, &walk->queue.keys, 2 * fact->statement->facts->predicate + 1);
    }
}

Selection relevance_select(Arena *arena, const Theory *theory, const Question *question,
                           size_t room, size_t horizon)
{
    Walk walk = {arena,
                 theory,
                 theory_derived(theory, index_occurrences),
                 room,
                 horizon,
                 .queue = {arena, .opposite = true},
                 .selection = {.sparing = true}};
    vec_each (premise, &question->further)
        formula_each_atom(premise->formula, POLARITY_POSITIVE, list_keys, &walk.queue);
    if (theory->facts.count || theory->example_count)
        take_neighbours(&walk, question);
    visit_all(&walk);
    sort_indexes(walk.sentences.at, walk.sentences.count);
    vec_each (place, &walk.sentences)
        vec_push(arena, &walk.selection.sentences, theory->statements.at[*place]);
    return walk.selection;
}
