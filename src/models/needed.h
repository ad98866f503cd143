/* Which of many sentences are needed for their contradiction, where all their instances can be
 * listed. */
#ifndef ENTAIL_MODELS_NEEDED_H
#define ENTAIL_MODELS_NEEDED_H

#include "logic/problem.h"

/* For each group of premises, whether it is in one minimal set of groups that has no model. The
 * problem must have none. NULL if there is a function, an equation or arithmetic in it, or if the
 * instances are too many. */
const bool *needed_groups(Arena *arena, const Bank *bank, const Problem *problem,
                          const Indexes *group_of, uint32_t groups);

#endif
