/* Changing the rows of a frozen relation, which then has the chains that a new one would have. */
#include "eval/join/index.h"

#include <string.h>

/* Room to spare is this fraction of what is needed, so that growth seldom rebuilds an index. */
enum { SPARE_SHARE = 8, SPARE_LEAST = 64 };

static size_t with_spare(size_t count)
{
    return count + count / SPARE_SHARE + SPARE_LEAST;
}

/* Until the first change, the tuples are borrowed. */
static TermId *own_tuples(Relation *relation, size_t rows)
{
    const size_t width = relation->arity * sizeof(TermId);
    if (rows >= INT32_MAX / 2)
        budget_stop(LIMIT_MEMORY);
    if (rows > relation->capacity) {
        void *owned = relation->capacity ? (void *)relation->tuples : NULL;
        void *tuples = arena_resize(relation->arena, owned, relation->capacity * width,
                                    with_spare(rows) * width);
        relation->tuples =
            owned ? tuples : memcpy(tuples, relation->tuples, (size_t)relation->count * width);
        relation->capacity = with_spare(rows);
    }
    return (TermId *)relation->tuples;
}

static void widen_range(ColumnSummary *summary, TermId value)
{
    if (value > summary->high)
        summary->high = summary->low + with_spare(value - summary->low);
    if (value < summary->low)
        summary->low = summary->high - MIN(summary->high, with_spare(summary->high - value));
}

static bool index_has_room(const Relation *relation, const RelationIndex *index, size_t rows)
{
    const ColumnSummary *summary = &relation->summary[__builtin_ctzll(index->columns)];
    return rows <= index->capacity &&
           (!index->direct ||
            (index->low == summary->low && index->buckets > summary->high - summary->low));
}

void relation_append(Relation *relation, const TermId *tuples, size_t count)
{
    assert(relation->summary);
    const size_t arity = relation->arity, rows = (size_t)relation->count + count;
    TermId *place = own_tuples(relation, rows) + (size_t)relation->count * arity;
    for (size_t i = 0; i < count * arity; i++)
        widen_range((ColumnSummary *)&relation->summary[i % arity], place[i] = tuples[i]);
    for (RelationIndex *index = relation->indexes; index; index = index->older) {
        if (!index_has_room(relation, index, rows))
            index_fill(relation, index, with_spare(rows));
        for (int32_t row = relation->count; (size_t)row < rows; row++) {
            index_link(index, relation_row(relation, row), row);
            budget_spend(1);
        }
    }
    relation->count = (int32_t)rows;
}

static void index_unlink(RelationIndex *index, const TermId *tuple, int32_t row)
{
    int32_t *first = &index->first[index_bucket(index, tuple)], *link = first;
    while (*link != row)
        link = &index->next[*link];
    *link = index->next[row];
    index->filled -= *first == ROW_NONE;
}

void relation_truncate(Relation *relation, int32_t count)
{
    assert(0 <= count && count <= relation->count);
    for (RelationIndex *index = relation->indexes; index; index = index->older) {
        for (int32_t row = relation->count - 1; row >= count; row--) {
            index_unlink(index, relation_row(relation, row), row);
            budget_spend(1);
        }
    }
    relation->count = count;
}

/* In fixed blocks, which the compiler turns into vector instructions. */
static void renumber(int32_t *rows, size_t count, int32_t removed)
{
    enum { BLOCK = 16 };
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK)
        for (int32_t *block = rows + done, i = 0; i < BLOCK; i++)
            block[i] -= block[i] > removed;
    for (; done < count; done++)
        rows[done] -= rows[done] > removed;
    budget_spend(count / BLOCK);
}

void relation_remove(Relation *relation, int32_t row)
{
    assert(0 <= row && row < relation->count);
    const size_t arity = relation->arity, later = (size_t)(relation->count - row - 1);
    TermId *tuple = own_tuples(relation, (size_t)relation->count) + (size_t)row * arity;
    for (RelationIndex *index = relation->indexes; index; index = index->older) {
        index_unlink(index, tuple, row);
        memmove(index->next + row, index->next + row + 1, later * sizeof *index->next);
        renumber(index->next + row, later, row);
        renumber(index->first, index->buckets, row);
    }
    memmove(tuple, tuple + arity, later * arity * sizeof *tuple);
    relation->count--;
}
