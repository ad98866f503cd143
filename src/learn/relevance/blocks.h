/* The examples that some features leave together, as far as they are still of unlike class. A
 * search that adds a feature at a time need look only at these, and they soon get few. */
#ifndef ENTAIL_LEARN_RELEVANCE_BLOCKS_H
#define ENTAIL_LEARN_RELEVANCE_BLOCKS_H

#include "learn/relevance/observations.h"

/* Zeroed, there are none. */
typedef struct {
    Contrasts contrasts;
    Indexes rows; /* Which those point into. */
} Blocks;

/* For each code, how many rows of either side have it. It is all zeros between calls. */
typedef struct {
    Arena *arena;
    VEC(RowPair) counts;
    Indexes met;
} Splitter;

size_t contrasts_size(const Contrasts *contrasts);

/* Replaces `blocks`, which grow in the splitter's arena, by what is left of the contrasts once the
 * feature has divided them. An unknown cell stays with every code, so they may double in size. */
void blocks_split(Splitter *splitter, const Contrasts *contrasts, const Feature *feature,
                  Blocks *blocks);

#endif
