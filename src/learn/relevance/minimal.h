/* Smallest consistent determinations.
 *
 * A set of features determines the goal if it separates every two examples of unlike class, and so
 * holds whatever unknown cells hide. It must therefore meet each such pair's set of separating
 * features. The search meets the few sets that it knows of, and asks the examples for another
 * only when it has a candidate. Where the background speaks of the goal, the engine must also find
 * the candidate consistent with that. */
#ifndef ENTAIL_LEARN_RELEVANCE_MINIMAL_H
#define ENTAIL_LEARN_RELEVANCE_MINIMAL_H

#include "learn/relevance/observations.h"

/* A candidate, and two examples that it does not tell apart. */
typedef struct {
    FeatureList features;
    RowPair pair;
    bool by_background; /* The background rules it out, and there is no pair. */
} Rejection;

typedef struct {
    Arena *arena;
    const Observations *observations;
    size_t size;            /* No smaller set determines the goal. */
    VEC(FeatureList) found; /* Of that size. */
    VEC(Rejection) rejections;
    bool hopeless; /* Even all the features fail: see the last rejection. */
} Minimal;

/* A Job whose context is a Minimal with its first two fields set. If it unwinds, what it has
 * found is still smallest. */
void minimal_search(Arena *scratch, void *context);

/* Puts `found` in the order of the features. */
void minimal_sort(Minimal *minimal);

/* Looks for two examples of unlike class that the features do not separate. With `known_only` both
 * must have all those cells known, so that they contradict the determination outright. */
bool determination_fails(Arena *scratch, const Observations *observations,
                         const FeatureList *features, bool known_only, RowPair *pair);

#endif
