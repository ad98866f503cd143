#include "decide/monadic/component.h"

#include "base/partition.h"
#include "decide/checker/objects.h"

/* Predicates, joined where one statement has both. The examples' are in the class of 0. */
typedef struct {
    Arena *arena;
    Indexes classes;
    Map members;
    const Theory *theory;
    uint32_t current; /* A member of the class that the next predicate joins. */
} Links;

enum { EXAMPLES = 0 };

static void link_predicate(Links *links, Symbol predicate)
{
    budget_spend(2);
    if (predicate < SYMBOL_FIRST_NAMED || predicate == SYMBOL_NONE)
        return;
    if (map_add(links->arena, &links->members, predicate))
        *map_find(&links->members, predicate) = links->current;
    partition_join(&links->classes, links->current, *map_find(&links->members, predicate));
}

static bool link_atom(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Links *links = context;
    /* A description's closed facts say nothing of its object's properties. */
    if (links->current != EXAMPLES || !theory_is_closed(links->theory, atom->symbol))
        link_predicate(context, atom->symbol);
    return true;
}

static void link_attribute(Links *links, const Attribute *attribute)
{
    link_predicate(links, attribute->predicate);
    link_predicate(links, attribute->domain);
    link_predicate(links, attribute->flag);
    vec_each (category, &attribute->categories)
        link_predicate(links, category->predicate);
}

static uint32_t link_statement(Links *links, const Statement *statement)
{
    const StatementKind kind = statement->kind;
    links->current = kind == STATEMENT_EXAMPLE || kind == STATEMENT_TABLE
                         ? EXAMPLES
                         : partition_add(links->arena, &links->classes);
    if ((kind == STATEMENT_SENTENCE || kind == STATEMENT_EXAMPLE) && statement->sentence)
        formula_each_atom(statement->sentence, POLARITY_POSITIVE, link_atom, links);
    if (kind == STATEMENT_EXAMPLE)
        link_predicate(links, statement->classification.atom->symbol);
    if (kind == STATEMENT_FACTS)
        link_predicate(links, statement->facts->predicate);
    if (kind == STATEMENT_ATTRIBUTE)
        link_attribute(links, statement->attribute);
    if (kind == STATEMENT_TABLE) {
        link_predicate(links, statement->table->goal);
        vec_each (column, &statement->table->columns)
            link_attribute(links, &column->attribute);
    }
    return links->current;
}

static bool is_elsewhere(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    return !map_find(context, atom->symbol);
}

bool component_touches(const Map *predicates, const Formula *sentence)
{
    return predicates->entries.count > 0 &&
           !formula_each_atom(sentence, POLARITY_POSITIVE, is_elsewhere, (void *)predicates);
}

bool component_holds(const Map *predicates, const Statement *statement)
{
    if (statement->kind == STATEMENT_FACTS)
        return map_find(predicates, statement->facts->predicate) != NULL;
    return component_touches(predicates, statement->sentence);
}

static bool choose_statements(Arena *scratch, const Theory *theory, const Statements *relational,
                              Statements *chosen, Symbols *predicates)
{
    Links links = {.arena = scratch, .theory = theory};
    partition_add(scratch, &links.classes);
    Indexes members = {0};
    vec_each (place, &theory->statements)
        vec_push(scratch, &members, link_statement(&links, *place));
    Map apart = {0};
    for (size_t i = 0, next = 0; next < relational->count; i++) {
        if (theory->statements.at[i] == relational->at[next]) {
            map_add(scratch, &apart, partition_find(&links.classes, members.at[i]));
            next++;
        }
    }
    if (map_find(&apart, EXAMPLES))
        return false;

    for (size_t i = 0; i < theory->statements.count; i++) {
        const Statement *statement = theory->statements.at[i];
        const StatementKind kind = statement->kind;
        const bool taken = map_find(&apart, partition_find(&links.classes, members.at[i]));
        if (taken && !statement_leaves_room(theory, statement))
            return false;
        if (taken || kind == STATEMENT_DISTINCT || kind == STATEMENT_CLOSED ||
            kind == STATEMENT_LEFT_OUT)
            vec_push(scratch, chosen, statement);
    }
    vec_each (entry, &links.members.entries)
        if (map_find(&apart, partition_find(&links.classes, entry->value)))
            vec_push(scratch, predicates, entry->key);
    return true;
}

const Theory *component_separate(Arena *arena, const Theory *theory, const Statements *relational,
                                 Map *predicates)
{
    Arena *scratch = arena_new(arena);
    Statements chosen = {0};
    Symbols found = {0};
    const Theory *component = NULL;
    if (choose_statements(scratch, theory, relational, &chosen, &found)) {
        component = theory_new(arena, theory->bank, chosen.at, chosen.count);
        vec_each (predicate, &found)
            map_add(arena, predicates, *predicate);
    }
    arena_free(scratch);
    return component;
}
