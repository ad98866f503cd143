/* Sets of tuples of ground terms, with indexes that are built when first wanted. */
#ifndef ENTAIL_EVAL_JOIN_RELATION_H
#define ENTAIL_EVAL_JOIN_RELATION_H

#include "logic/term.h"

/* A set of columns, one bit each. Columns past the first KEY_LIMIT never serve as keys. */
typedef uint64_t Columns;

enum { KEY_LIMIT = 64, ROW_NONE = -1 };

/* Chains of rows, newest first. Rows that agree on the key are in one chain; unless the index is
 * direct, so are a few others. */
typedef struct RelationIndex {
    struct RelationIndex *older;
    Arena *arena;
    Columns columns;
    uint32_t key_count;
    bool direct;    /* One key column, whose value less `low` is the bucket. */
    unsigned shift; /* Otherwise a hash shifted by this is. */
    TermId low;
    uint32_t buckets, filled;
    int32_t *first, *next; /* For each bucket and each row: a row, or ROW_NONE. */
    size_t capacity;       /* Of `next`. */
} RelationIndex;

typedef struct {
    TermId low, high; /* No value lies outside. */
    uint32_t distinct;
    double multiplicity; /* How many rows have the value of a row, on average over the rows. */
} ColumnSummary;

typedef struct {
    Arena *arena;
    uint32_t arity;
    int32_t count;
    const TermId *tuples; /* Row by row, in the order in which they came. */
    size_t capacity;
    _Atomic(RelationIndex *) indexes;
    RelationIndex *whole;         /* On every column; relation_add keeps it. */
    const ColumnSummary *summary; /* For each column, once frozen. */
    struct RelationLock *lock;    /* Once frozen. */
} Relation;

/* An empty relation, for one thread until it is frozen. */
Relation *relation_new(Arena *arena, uint32_t arity);

/* A frozen relation on tuples that outlive it. They are not copied, so a repeated one stays. */
Relation *relation_over(Arena *arena, uint32_t arity, const TermId *tuples, size_t count);

/* The tuple's row, which is new if it equals the count before. Joins under way are not upset. */
int32_t relation_add(Relation *relation, const TermId *tuple);

/* Says that up to PREFETCH_BATCH tuples are about to be added or looked for. */
enum { PREFETCH_BATCH = 32 };
void relation_prefetch(const Relation *relation, const TermId *tuples, size_t count);

/* No more tuples will come. From now on any number of threads may search it and plan joins. */
void relation_freeze(Relation *relation);

/* Updating a frozen relation with its indexes, while nothing else uses it. The summary stays as it
 * was, but for the range of values. If one of these unwinds, the relation must be dropped. */
void relation_append(Relation *relation, const TermId *tuples, size_t count);
void relation_remove(Relation *relation, int32_t row);
void relation_truncate(Relation *relation, int32_t count);

/* `columns` must not be empty. */
const RelationIndex *relation_index(Relation *relation, Columns columns);

/* The next row after `row` (ROW_NONE to start) that has pattern[i] in each column i of `columns`,
 * or ROW_NONE. Rows come newest first. */
int32_t relation_match(Relation *relation, Columns columns, const TermId *pattern, int32_t row);

/* A row that holds the tuple, or ROW_NONE. */
int32_t relation_find(Relation *relation, const TermId *tuple);

/* Those of `columns` by which rows are best looked up: one, if it leaves few rows to compare. */
Columns relation_best_key(const Relation *relation, Columns columns);

/* An estimate of how many rows share one choice of values for `columns`. */
double relation_fan_out(const Relation *relation, Columns columns);

/* The arguments of a ground atom. */
TermId *atom_tuple(Arena *arena, const Term *atom);

/* The atom of a predicate and a tuple. */
const Term *tuple_atom(Bank *bank, Symbol predicate, const TermId *tuple);

static inline const TermId *relation_row(const Relation *relation, int32_t row)
{
    return relation->tuples + (size_t)row * relation->arity;
}

static inline Columns columns_all(uint32_t arity)
{
    return arity >= KEY_LIMIT ? ~(Columns)0 : ((Columns)1 << arity) - 1;
}

static inline Columns columns_one(uint32_t column)
{
    return column < KEY_LIMIT ? (Columns)1 << column : 0;
}

static inline uint32_t columns_count(Columns columns)
{
    return (uint32_t)__builtin_popcountll(columns);
}

/* Copies the values in `columns` to the front of `key`. */
static inline void columns_gather(Columns columns, const TermId *tuple, TermId *key)
{
    for (; columns; columns &= columns - 1)
        *key++ = tuple[__builtin_ctzll(columns)];
}

/* A key's hash starts as 0 and takes in its values in the order of their columns. */
static inline uint64_t key_hash(uint64_t hash, TermId value)
{
    return ((hash ^ hash >> 29) + value) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline int32_t index_first_direct(const RelationIndex *index, TermId value)
{
    return value - index->low < index->buckets ? index->first[value - index->low] : ROW_NONE;
}

#endif
