/* What the background says of a goal may contradict a determination where no two examples do. */
#ifndef ENTAIL_LEARN_RELEVANCE_BACKGROUND_H
#define ENTAIL_LEARN_RELEVANCE_BACKGROUND_H

#include "learn/relevance/observations.h"

/* Whether the background or a description says more of the predicate than the examples do.
 * Declarations do not count. */
bool background_speaks_of(Arena *scratch, const Theory *theory, Symbol predicate);

/* Whether the theory and the classifications rule out that the features determine the goal.
 * Unwinds if that cannot be decided. */
bool background_refutes(Arena *scratch, const Observations *observations,
                        const FeatureList *features);

#endif
