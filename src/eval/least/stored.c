#include "eval/least/stored.h"

/* One long statement's facts, or copies of those of consecutive short ones: a session at the prompt
 * makes a statement for each fact. */
typedef struct {
    const Facts *facts;
    VEC(TermId) copies;
    size_t count;
} Segment;

typedef struct {
    Statements statements;
    VEC(size_t) ends; /* The row after each statement's last. */
    VEC(Segment) segments;
} Shelf;

typedef struct {
    Map shelves; /* By predicate. */
    size_t end;  /* The place after the last statement that was taken. */
} Store;

static void add_statement(Arena *arena, Shelf *shelf, const Statement *statement)
{
    const Facts *facts = statement->facts;
    const bool is_long = facts->count >= FACTS_LONG;
    vec_push(arena, &shelf->statements, statement);
    vec_push(arena, &shelf->ends, (shelf->ends.count ? vec_last(&shelf->ends) : 0) + facts->count);
    if (is_long || !shelf->segments.count || vec_last(&shelf->segments).facts)
        vec_push(arena, &shelf->segments, (Segment){.facts = is_long ? facts : NULL});
    Segment *last = &vec_last(&shelf->segments);
    last->count += facts->count;
    for (size_t i = 0; !is_long && i < facts->count * facts->arity; i++)
        vec_push(arena, &last->copies, facts->args[i]);
    budget_spend(5);
}

static void *store_revise(Arena *arena, const Theory *theory, void *earlier, size_t same)
{
    Store *store = earlier ? earlier : NEW(arena, Store);
    if (earlier && same < store->end)
        return NULL;
    for (size_t i = same; i < theory->statements.count; i++) {
        const Statement *statement = theory->statements.at[i];
        if (statement->kind != STATEMENT_FACTS)
            continue;
        add_statement(
            arena, map_record(arena, &store->shelves, statement->facts->predicate, sizeof(Shelf)),
            statement);
        store->end = i + 1;
    }
    return store;
}

static const Shelf *shelf_of(const Theory *theory, Symbol predicate)
{
    const Store *store = theory_revised(theory, store_revise);
    return map_pointer(&store->shelves, predicate);
}

TupleRuns stored_runs(Arena *arena, const Theory *theory, Symbol predicate)
{
    const Shelf *shelf = shelf_of(theory, predicate);
    TupleRuns runs = {0};
    for (size_t i = 0; shelf && i < shelf->segments.count; i++) {
        const Segment *segment = &shelf->segments.at[i];
        const Facts *facts = segment->facts;
        vec_push(arena, &runs,
                 (TupleRun){facts ? facts->args : segment->copies.at, segment->count, facts});
    }
    return runs;
}

static void *relations_new(Arena *arena, const Theory *theory)
{
    (void)theory;
    return arena_copy(arena, &(Lasting){.arena = arena}, sizeof(Lasting));
}

Relation *stored_facts(const Theory *theory, Symbol predicate)
{
    Lasting *made = theory_derived(theory, relations_new);
    Relation *relation = map_pointer(&made->map, predicate);
    if (relation || !shelf_of(theory, predicate))
        return relation;
    const TupleRuns runs = stored_runs(made->arena, theory, predicate);
    relation = kept_relation(made->arena, theory, predicate,
                             symbol_info(theory->bank, predicate)->arity, &runs);
    *map_at(made->arena, &made->map, predicate) = (uintptr_t)relation;
    return relation;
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
