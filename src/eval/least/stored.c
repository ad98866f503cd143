#include "eval/least/stored.h"

#include "eval/least/kept.h"

typedef struct {
    Statements statements;
    VEC(size_t) ends; /* The row after each statement's last. */
    Relation *relation;
    Arena *arena;
} Shelf;

static void *store_derive(Arena *arena, const Theory *theory)
{
    Map *shelves = NEW(arena, Map);
    vec_each (statement, &theory->facts) {
        const Facts *facts = (*statement)->facts;
        Shelf *shelf = map_pointer(shelves, facts->predicate);
        if (!shelf) {
            shelf = NEW(arena, Shelf);
            shelf->arena = arena;
            *map_at(arena, shelves, facts->predicate) = (uintptr_t)shelf;
        }
        vec_push(arena, &shelf->statements, *statement);
        vec_push(arena, &shelf->ends,
                 (shelf->ends.count ? vec_last(&shelf->ends) : 0) + facts->count);
        budget_spend(5);
    }
    return shelves;
}

static Shelf *shelf_of(const Theory *theory, Symbol predicate)
{
    return map_pointer(theory_derived(theory, store_derive), predicate);
}

Relation *stored_facts(const Theory *theory, Symbol predicate)
{
    Shelf *shelf = shelf_of(theory, predicate);
    if (shelf && !shelf->relation)
        shelf->relation =
            kept_relation(shelf->arena, theory, predicate, shelf->statements.at[0]->facts->arity,
                          &shelf->statements, NULL, 0);
    return shelf ? shelf->relation : NULL;
}

const Statements *stored_statements(const Theory *theory, Symbol predicate)
{
    static const Statements none;
    const Shelf *shelf = shelf_of(theory, predicate);
    return shelf ? &shelf->statements : &none;
}

size_t stored_count(const Theory *theory, Symbol predicate)
{
    const Shelf *shelf = shelf_of(theory, predicate);
    return shelf ? vec_last(&shelf->ends) : 0;
}

Span stored_span(const Theory *theory, Symbol predicate, int32_t row)
{
    const Shelf *shelf = shelf_of(theory, predicate);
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
