/* Union-find over the integers from 0. The least member of a class stands for it. */
#ifndef ENTAIL_BASE_PARTITION_H
#define ENTAIL_BASE_PARTITION_H

#include "base/vec.h"

/* Adds a class of one, and returns its member. */
static inline uint32_t partition_add(Arena *arena, Indexes *parents)
{
    vec_push(arena, parents, parents->count);
    return parents->count - 1;
}

static inline uint32_t partition_find(const Indexes *parents, uint32_t member)
{
    while (parents->at[member] != member)
        member = parents->at[member] = parents->at[parents->at[member]];
    return member;
}

static inline void partition_join(const Indexes *parents, uint32_t one, uint32_t other)
{
    one = partition_find(parents, one);
    other = partition_find(parents, other);
    parents->at[MAX(one, other)] = MIN(one, other);
}

#endif
