/* A problem without its definitions, in which models are much easier to find. */
#ifndef ENTAIL_ARITHMETIC_UNFOLDING_H
#define ENTAIL_ARITHMETIC_UNFOLDING_H

#include "logic/problem.h"

/* Defined atoms give way to their definitions, and a quantifier to its instances where equations
 * leave its variable few values. The premises keep their numbers. NULL if nothing is defined.
 *
 * It supposes that tuples of different numbers differ, and that what stands for a tuple is one. So
 * it need not follow from the problem, and a model of it is only a candidate. */
const Problem *problem_unfolded(Arena *arena, Bank *bank, const Problem *problem);

#endif
