/* Determinations of a goal, in terms of the examples' features. */
#ifndef ENTAIL_DECIDE_FEATURES_DETERMINED_H
#define ENTAIL_DECIDE_FEATURES_DETERMINED_H

#include "decide/features/features.h"

/* Whether the statement is a told determination with the predicate on its right. */
bool statement_determines(const Statement *statement, Symbol predicate);

/* The theory itself, if it has none of the goal. */
const Theory *theory_without_determinations(Arena *arena, const Theory *theory, Symbol goal);

/* The candidates that are a told determination's left side. False if it says more than that these
 * determine the goal. */
bool determination_features(Arena *arena, const FeatureList *candidates,
                            const Determination *determination, FeatureList *features);

#endif
