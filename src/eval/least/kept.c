#include "eval/least/kept.h"

#include <string.h>

/* Removing a row takes a quick pass over the relation, which repays only so often. */
enum { MOST_REMOVALS = 16, SHORT_TAIL = 256 };

typedef struct {
    Arena *arena;
    Relation *relation; /* NULL while it is being changed. */
    size_t built;       /* Its rows when it was summarised. */
    TupleRuns runs;
} Kept;

static Relation *build(Arena *arena, uint32_t arity, const TupleRuns *runs, size_t total)
{
    if (runs->count == 1 && runs->at[0].facts)
        return relation_over(arena, arity, runs->at[0].tuples, total);
    TermId *tuples = arena_alloc(arena, total * arity * sizeof *tuples), *place = tuples;
    vec_each (run, runs) {
        if (run->count * arity > 0)
            memcpy(place, run->tuples, run->count * arity * sizeof *place);
        place += run->count * arity;
    }
    Relation *relation = relation_over(arena, arity, tuples, total);
    relation->capacity = total;
    return relation;
}

/* How many of `count` tuples the relation has from `row` on. */
static size_t count_same(const Relation *relation, size_t row, const TermId *tuples, size_t count)
{
    enum { STRIDE = 512 };
    const TermId *cells = relation_row(relation, (int32_t)row);
    const size_t end = MIN(count, (size_t)relation->count - row) * relation->arity;
    size_t at = 0;
    while (at + STRIDE <= end && memcmp(cells + at, tuples + at, STRIDE * sizeof *cells) == 0)
        at += STRIDE;
    while (at < end && cells[at] == tuples[at])
        at++;
    budget_spend(at / 32);
    return at / relation->arity;
}

/* Whether the tuple stands soon after `row`, and much after it. */
static bool comes_soon(const Relation *relation, size_t row, const TermId *tuple)
{
    for (size_t ahead = 1; ahead <= MOST_REMOVALS && row + SHORT_TAIL < (size_t)relation->count;
         ahead++)
        if (count_same(relation, row + ahead, tuple, 1))
            return true;
    return false;
}

/* Makes the run stand at `row`. Rows that are in its way go singly or, failing that, all.
 * Returns whether it stood there already. */
static bool put_run(Relation *relation, size_t row, TupleRun run, unsigned *removals)
{
    for (bool first = true;; first = false) {
        const size_t same = count_same(relation, row, run.tuples, run.count);
        row += same;
        run.count -= same;
        run.tuples += same * relation->arity;
        if (run.count == 0)
            return first;
        if (!comes_soon(relation, row, run.tuples) || ++*removals > MOST_REMOVALS)
            break;
        relation_remove(relation, (int32_t)row);
    }
    relation_truncate(relation, (int32_t)row);
    relation_append(relation, run.tuples, run.count);
    return false;
}

static void update(Relation *relation, const TupleRuns *before, const TupleRuns *runs)
{
    size_t row = 0, row_before = 0;
    unsigned removals = 0;
    bool untouched = true; /* The relation is still as it was. */
    for (size_t i = 0; i < runs->count; row += runs->at[i++].count) {
        const TupleRun run = runs->at[i], old = i < before->count ? before->at[i] : (TupleRun){0};
        const bool known = untouched && row == row_before && run.facts && run.facts == old.facts;
        if (!known && run.count > 0)
            untouched &= put_run(relation, row, run, &removals);
        row_before += old.count;
    }
    relation_truncate(relation, (int32_t)row);
}

Relation *kept_relation(Arena *arena, const Theory *theory, uint64_t key, uint32_t arity,
                        const TupleRuns *runs)
{
    size_t total = 0;
    vec_each (run, runs)
        total += run->count;
    budget_spend(runs->count);
    if (arity == 0 || total < FACTS_LONG)
        return build(arena, arity, runs, total);
    Lasting *cabinet = theory_lasting(theory, (uintptr_t)kept_relation);
    Kept *kept = map_record(cabinet->arena, &cabinet->map, key, sizeof *kept);
    Relation *relation = kept->relation;
    kept->relation = NULL;
    if (!relation || total > 2 * kept->built || 2 * total < kept->built) {
        arena_free(kept->arena);
        *kept = (Kept){.built = total};
        kept->arena = arena_new(cabinet->arena);
        relation = NULL;
    }
    if (relation)
        update(relation, &kept->runs, runs);
    else
        relation = build(kept->arena, arity, runs, total);
    kept->runs.count = 0;
    vec_each (run, runs)
        vec_push(kept->arena, &kept->runs, *run);
    return kept->relation = relation;
}
