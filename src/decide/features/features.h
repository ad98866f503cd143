/* Finding the features of a goal's examples. */
#ifndef ENTAIL_DECIDE_FEATURES_FEATURES_H
#define ENTAIL_DECIDE_FEATURES_FEATURES_H

#include "decide/features/feature.h"

/* The examples of `goal`, a unary predicate. `use` names the features to keep; with NULL or none
 * named, all are kept. NULL after an error: a name that is no feature's. What is said about an
 * inconsistent theory's examples is arbitrary. */
const Features *features_new(Arena *arena, const Theory *theory, Symbol goal, const Strings *use,
                             Diagnostics *errors);

#endif
