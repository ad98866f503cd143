#include "eval/least/stored.h"

#include <string.h>

typedef struct {
    Statements statements;
    VEC(size_t) ends; /* The row after each statement's last. */
    Relation *relation;
} Shelf;

typedef struct {
    Arena *arena;
    Map shelves;
} Store;

static void *store_derive(Arena *arena, const Theory *theory)
{
    Store *store = NEW(arena, Store);
    store->arena = arena;
    vec_each (statement, &theory->facts) {
        const Facts *facts = (*statement)->facts;
        Shelf *shelf = map_pointer(&store->shelves, facts->predicate);
        if (!shelf) {
            shelf = NEW(arena, Shelf);
            *map_at(arena, &store->shelves, facts->predicate) = (uintptr_t)shelf;
        }
        vec_push(arena, &shelf->statements, *statement);
        vec_push(arena, &shelf->ends,
                 (shelf->ends.count ? vec_last(&shelf->ends) : 0) + facts->count);
        budget_spend(5);
    }
    return store;
}

static const TermId *shelf_tuples(Arena *arena, const Shelf *shelf)
{
    const Facts *first = shelf->statements.at[0]->facts;
    if (shelf->statements.count == 1 || first->arity == 0)
        return first->args;
    TermId *tuples = arena_alloc(arena, vec_last(&shelf->ends) * first->arity * sizeof *tuples);
    TermId *place = tuples;
    vec_each (statement, &shelf->statements) {
        const size_t count = (*statement)->facts->count * first->arity;
        if (count > 0)
            memcpy(place, (*statement)->facts->args, count * sizeof *place);
        place += count;
    }
    return tuples;
}

Relation *stored_facts(const Theory *theory, Symbol predicate)
{
    const Store *store = theory_derived(theory, store_derive);
    Shelf *shelf = map_pointer(&store->shelves, predicate);
    if (shelf && !shelf->relation)
        shelf->relation = relation_over(store->arena, shelf->statements.at[0]->facts->arity,
                                        shelf_tuples(store->arena, shelf), vec_last(&shelf->ends));
    return shelf ? shelf->relation : NULL;
}

Span stored_span(const Theory *theory, Symbol predicate, int32_t row)
{
    const Store *store = theory_derived(theory, store_derive);
    const Shelf *shelf = map_pointer(&store->shelves, predicate);
    size_t low = 0, high = shelf->ends.count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (shelf->ends.at[middle] > (size_t)row)
            high = middle;
        else
            low = middle + 1;
    }
    return facts_span(shelf->statements.at[low], (size_t)row - (low ? shelf->ends.at[low - 1] : 0));
}
