/* Told determinations of a goal, applied to the examples' columns. Grounding one would take a
 * clause for each pair of objects. */
#ifndef ENTAIL_DECIDE_LOCAL_DETERMINED_H
#define ENTAIL_DECIDE_LOCAL_DETERMINED_H

#include "decide/local/features.h"
#include "decide/trial/judgement.h"
#include "logic/problem.h"

/* Whether the statement is a told determination with the predicate on its right. */
bool statement_determines(const Statement *statement, Symbol predicate);

/* The theory itself, if it has none of the goal. */
const Theory *theory_without_determinations(Arena *arena, const Theory *theory, Symbol goal);

/* The candidates that are a told determination's left side. False if it says more than that these
 * determine the goal. */
bool determination_features(Arena *arena, const FeatureList *candidates,
                            const Determination *determination, FeatureList *features);

/* As local_judge, for a theory that has that shape but for determinations of the goal whose left
 * sides are known of every object. */
Status determined_judge(const Trial *trial, Indexes *clash);

#endif
