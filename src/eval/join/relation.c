#include "eval/join/relation.h"

#include "eval/join/index.h"
#include "kb/theory.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* A direct index may have this many buckets a row, and a small relation's a few more. */
enum {
    DIRECT_SPREAD = 4,
    DIRECT_SLACK = 4096,
    CACHED_ROWS = 1 << 16,
    POLL_ROWS = 1024,
    FEW_ROWS = 6
};

/* Guards the making of indexes, and the arena that holds them. */
struct RelationLock {
    pthread_mutex_t mutex;
    Arena *arena;
};

Relation *relation_new(Arena *arena, uint32_t arity)
{
    static const TermId no_tuples[1];
    Relation *relation = NEW(arena, Relation);
    relation->arena = arena;
    relation->arity = arity;
    relation->tuples = no_tuples;
    return relation;
}

Relation *relation_over(Arena *arena, uint32_t arity, const TermId *tuples, size_t count)
{
    if (count >= INT32_MAX)
        budget_stop(LIMIT_MEMORY);
    Relation *relation = relation_new(arena, arity);
    if (count > 0 && arity > 0)
        relation->tuples = tuples;
    relation->count = (int32_t)count;
    relation_freeze(relation);
    return relation;
}

static void spend_on_row(int32_t row)
{
    if (row % POLL_ROWS == POLL_ROWS - 1)
        budget_spend(POLL_ROWS);
}

static ColumnSummary column_summarize(const Relation *relation, uint32_t column)
{
    ColumnSummary summary = {.low = relation->count ? UINT32_MAX : 0};
    for (int32_t row = 0; row < relation->count; row++) {
        const TermId value = relation_row(relation, row)[column];
        summary.low = MIN(summary.low, value);
        summary.high = MAX(summary.high, value);
    }
    /* Values that lie far apart are counted modulo a size in proportion to the rows. */
    size_t size = 1;
    while (size <= summary.high - summary.low && size < (size_t)relation->count * DIRECT_SPREAD)
        size *= 2;
    uint16_t *counts = NEW_ARRAY(relation->arena, uint16_t, size);
    uint64_t pairs = 0;
    for (int32_t row = 0; row < relation->count; row++) {
        uint16_t *count = &counts[(relation_row(relation, row)[column] - summary.low) & (size - 1)];
        summary.distinct += *count == 0;
        pairs += 2 * *count + 1;
        *count += *count < UINT16_MAX;
        spend_on_row(row);
    }
    summary.multiplicity = (double)pairs / MAX(relation->count, 1);
    arena_release(relation->arena, counts, size * sizeof *counts);
    return summary;
}

void relation_freeze(Relation *relation)
{
    if (relation->lock)
        return;
    ColumnSummary *summary = NEW_ARRAY(relation->arena, ColumnSummary, relation->arity);
    for (uint32_t column = 0; column < relation->arity; column++)
        summary[column] = column_summarize(relation, column);
    struct RelationLock *lock = NEW(relation->arena, struct RelationLock);
    *lock = (struct RelationLock){PTHREAD_MUTEX_INITIALIZER, arena_new(relation->arena)};
    relation->summary = summary;
    relation->lock = lock;
}

static bool is_dense(const Relation *relation, const ColumnSummary *summary)
{
    return summary->high - summary->low < DIRECT_SPREAD * (size_t)relation->count + DIRECT_SLACK;
}

/* Chooses the buckets for `rows` rows. Where they cost little, most are left empty, so that a
 * search in vain seldom reads a row. */
static void index_shape(const Relation *relation, RelationIndex *index, size_t rows)
{
    if (relation->summary && index->key_count == 1) {
        const ColumnSummary *summary = &relation->summary[__builtin_ctzll(index->columns)];
        index->low = summary->low;
        index->buckets = summary->high - summary->low + 1;
        index->direct = is_dense(relation, summary);
        if (index->direct)
            return;
    }
    const size_t wanted = rows <= CACHED_ROWS && relation->summary ? 4 * rows : rows;
    for (index->buckets = 8, index->shift = 61; index->buckets < wanted; index->shift--)
        index->buckets *= 2;
}

void index_fill(const Relation *relation, RelationIndex *index, size_t rows)
{
    Arena *arena = index->arena;
    RelationIndex built = *index;
    index_shape(relation, &built, rows);
    built.capacity = rows;
    built.filled = 0;
    built.first = arena_alloc(arena, built.buckets * sizeof(int32_t));
    built.next = arena_alloc(arena, rows * sizeof(int32_t));
    memset(built.first, ROW_NONE, built.buckets * sizeof(int32_t));
    for (int32_t row = 0; row < relation->count; row++) {
        if (built.buckets > CACHED_ROWS && row + PREFETCH_BATCH < relation->count)
            __builtin_prefetch(
                &built.first[index_bucket(&built, relation_row(relation, row + PREFETCH_BATCH))]);
        index_link(&built, relation_row(relation, row), row);
        spend_on_row(row);
    }
    arena_release(arena, index->first, index->buckets * sizeof(int32_t));
    arena_release(arena, index->next, index->capacity * sizeof(int32_t));
    *index = built;
}

static RelationIndex *index_find(const Relation *relation, Columns columns)
{
    RelationIndex *index = atomic_load_explicit(&relation->indexes, memory_order_acquire);
    while (index && index->columns != columns)
        index = index->older;
    return index;
}

static RelationIndex *index_make(Arena *arena, Relation *relation, Columns columns)
{
    assert(columns && !(columns & ~columns_all(relation->arity)));
    RelationIndex *index = NEW(arena, RelationIndex);
    index->older = relation->indexes;
    index->arena = arena;
    index->columns = columns;
    index->key_count = columns_count(columns);
    index_fill(relation, index, (size_t)relation->count);
    relation->indexes = index;
    return index;
}

typedef struct {
    Relation *relation;
    Columns columns;
} IndexOrder;

static void index_make_shared(Arena *scratch, void *context)
{
    const IndexOrder *order = context;
    if (index_find(order->relation, order->columns))
        return;
    Arena *arena = arena_new(scratch);
    index_make(arena, order->relation, order->columns);
    arena_move(arena, order->relation->lock->arena);
}

const RelationIndex *relation_index(Relation *relation, Columns columns)
{
    const RelationIndex *index = index_find(relation, columns);
    if (index)
        return index;
    if (!relation->lock)
        return index_make(relation->arena, relation, columns);

    pthread_mutex_lock(&relation->lock->mutex);
    const Limit limit = budget_try(relation->lock->arena, STEPS_UNLIMITED, index_make_shared,
                                   &(IndexOrder){relation, columns});
    pthread_mutex_unlock(&relation->lock->mutex);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
    return index_find(relation, columns);
}

static bool tuples_equal(const TermId *left, const TermId *right, uint32_t arity)
{
    for (uint32_t i = 0; i < arity; i++)
        if (left[i] != right[i])
            return false;
    return true;
}

static int32_t index_first(const RelationIndex *index, const TermId *pattern)
{
    const uint32_t bucket = index_bucket(index, pattern);
    return bucket < index->buckets ? index->first[bucket] : ROW_NONE;
}

static int32_t chain_find(const Relation *relation, const RelationIndex *index, const TermId *tuple)
{
    int32_t row = index_first(index, tuple);
    while (row != ROW_NONE && !tuples_equal(relation_row(relation, row), tuple, relation->arity))
        row = index->next[row];
    return row;
}

int32_t relation_find(Relation *relation, const TermId *tuple)
{
    if (relation->arity == 0 || relation->count == 0)
        return relation->count - 1;
    return chain_find(relation, relation_index(relation, columns_all(relation->arity)), tuple);
}

void relation_prefetch(const Relation *relation, const TermId *tuples, size_t count)
{
    assert(count <= PREFETCH_BATCH);
    const RelationIndex *index = relation->whole;
    if (!index || relation->count < CACHED_ROWS)
        return;
    const int32_t *firsts[PREFETCH_BATCH];
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(firsts[i] =
                               &index->first[index_bucket(index, tuples + i * relation->arity)]);
    for (size_t i = 0; i < count; i++) {
        if (*firsts[i] != ROW_NONE) {
            __builtin_prefetch(relation_row(relation, *firsts[i]));
            __builtin_prefetch(&index->next[*firsts[i]]);
        }
    }
}

int32_t relation_match(Relation *relation, Columns columns, const TermId *pattern, int32_t row)
{
    if (!columns)
        return (row == ROW_NONE ? relation->count : row) - 1;
    const RelationIndex *index = relation_index(relation, columns);
    for (row = row == ROW_NONE ? index_first(index, pattern) : index->next[row]; row != ROW_NONE;
         row = index->next[row]) {
        const TermId *tuple = relation_row(relation, row);
        Columns rest = columns;
        while (rest && tuple[__builtin_ctzll(rest)] == pattern[__builtin_ctzll(rest)])
            rest &= rest - 1;
        if (!rest)
            break;
    }
    return row;
}

static void make_room(Relation *relation)
{
    assert(!relation->lock);
    const size_t count = (size_t)relation->count, width = relation->arity * sizeof(TermId);
    if (count >= INT32_MAX / 2)
        budget_stop(LIMIT_MEMORY);
    if (count == relation->capacity) {
        const size_t capacity = count + count / 2 + 4;
        relation->tuples = arena_resize(relation->arena, count ? (void *)relation->tuples : NULL,
                                        count * width, capacity * width);
        relation->capacity = capacity;
    }
    for (RelationIndex *index = relation->indexes; index; index = index->older)
        if (count == index->capacity)
            index_fill(relation, index, MAX(2 * count, 8));
}

int32_t relation_add(Relation *relation, const TermId *tuple)
{
    if (relation->arity == 0) {
        relation->count = 1;
        return 0;
    }
    if (!relation->whole)
        relation->whole = (RelationIndex *)relation_index(relation, columns_all(relation->arity));
    const int32_t known = chain_find(relation, relation->whole, tuple);
    if (known != ROW_NONE)
        return known;

    make_room(relation);
    const int32_t row = relation->count++;
    TermId *place = (TermId *)relation_row(relation, row);
    for (uint32_t i = 0; i < relation->arity; i++)
        place[i] = tuple[i];
    for (RelationIndex *index = relation->indexes; index; index = index->older)
        index_link(index, place, row);
    return row;
}

Columns relation_best_key(const Relation *relation, Columns columns)
{
    Columns best = columns;
    double fewest = FEW_ROWS;
    for (Columns rest = columns; rest && relation->summary; rest &= rest - 1) {
        const ColumnSummary *summary = &relation->summary[__builtin_ctzll(rest)];
        if (summary->multiplicity < fewest && is_dense(relation, summary)) {
            fewest = summary->multiplicity;
            best = rest & -rest;
        }
    }
    return best;
}

double relation_fan_out(const Relation *relation, Columns columns)
{
    double rows = relation->count;
    if (!columns)
        return rows;
    if (!relation->summary) {
        const RelationIndex *index = index_find(relation, columns);
        return index ? rows / MAX(index->filled, 1)
                     : pow(rows + 2, 1 - (double)columns_count(columns) / relation->arity);
    }
    /* Columns are seldom independent, so only the most selective one counts in full. */
    double most = 1, all = 1;
    for (; columns; columns &= columns - 1) {
        const double distinct = MAX(relation->summary[__builtin_ctzll(columns)].distinct, 1);
        most = MAX(most, distinct);
        all *= distinct;
    }
    return rows / sqrt(most * all);
}

TermId *atom_tuple(Arena *arena, const Term *atom)
{
    TermId *tuple = arena_alloc(arena, atom->arity * sizeof *tuple);
    for (uint32_t i = 0; i < atom->arity; i++)
        tuple[i] = atom->args[i]->id;
    return tuple;
}

const Term *tuple_atom(Bank *bank, Symbol predicate, const TermId *tuple)
{
    const Facts one = {predicate, symbol_info(bank, predicate)->arity, 1, tuple, NULL, 0};
    return facts_atom(bank, &one, 0);
}
