/* Whether a member's unknown properties can be filled in to meet a condition. */
#ifndef ENTAIL_EVAL_OBJECT_COMPLETION_H
#define ENTAIL_EVAL_OBJECT_COMPLETION_H

#include "eval/object/coverage.h"

/* Adds to `out` those of `members` that can meet the condition together with the clusters that
 * its tests belong to, and with `cluster` unless that is CLUSTER_NONE. */
void completion_possible(Arena *scratch, const Coverage *coverage, Wire condition, uint32_t cluster,
                         const Word *members, Word *out, Undecided *undecided);

#endif
