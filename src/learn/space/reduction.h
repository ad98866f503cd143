/* Many examples reduced to the few that a diagram needs to see. The positive ones rule out most
 * options by themselves, and rows that the remaining options cannot tell apart are one weighted. */
#ifndef ENTAIL_LEARN_SPACE_REDUCTION_H
#define ENTAIL_LEARN_SPACE_REDUCTION_H

#include "learn/space/space.h"

typedef struct {
    uint32_t row, count;
    uint32_t distance; /* On how many scales an option excludes it; 0 for a positive one. */
    uint32_t hash;
} WeightedRow;

typedef struct {
    size_t positives;
    Cube admitted; /* The options that miss no more positive examples than are tolerated. */
    VEC(WeightedRow) distinct_rows; /* The nearest misses first, as they prune most. */
    uint32_t *order; /* The scales, with those that exclude the same examples together. */
} ReducedSample;

/* `rows` is NULL for all. */
ReducedSample reduce_rows(Arena *arena, const Axes *axes, const SpaceRules *rules,
                          const Indexes *rows);

#endif
