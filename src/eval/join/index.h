/* The inside of an index, for relation.c and update.c. */
#ifndef ENTAIL_EVAL_JOIN_INDEX_H
#define ENTAIL_EVAL_JOIN_INDEX_H

#include "eval/join/relation.h"

static inline uint32_t index_bucket(const RelationIndex *index, const TermId *tuple)
{
    if (index->direct)
        return tuple[__builtin_ctzll(index->columns)] - index->low;
    uint64_t hash = 0;
    for (Columns rest = index->columns; rest; rest &= rest - 1)
        hash = key_hash(hash, tuple[__builtin_ctzll(rest)]);
    return (uint32_t)(hash >> index->shift);
}

static inline void index_link(RelationIndex *index, const TermId *tuple, int32_t row)
{
    int32_t *first = &index->first[index_bucket(index, tuple)];
    index->filled += *first == ROW_NONE;
    index->next[row] = *first;
    *first = row;
}

/* Builds the chains anew with room for `rows`. If it unwinds, the index is unchanged. */
void index_fill(const Relation *relation, RelationIndex *index, size_t rows);

#endif
