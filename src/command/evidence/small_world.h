/* A smaller world in the place of the one that gave a verdict. */
#ifndef ENTAIL_COMMAND_EVIDENCE_SMALL_WORLD_H
#define ENTAIL_COMMAND_EVIDENCE_SMALL_WORLD_H

#include "kb/theory.h"
#include "logic/model/model.h"

/* `model` satisfies the theory and the sentence, or is NULL. If a short search finds one with fewer
 * objects that keeps the same names apart, returns the smallest, from which no true atom can be
 * dropped; else `model`. */
const Model *world_smallest(Arena *arena, const Theory *theory, const Formula *sentence,
                            const Model *model);

#endif
