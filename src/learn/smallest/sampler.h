/* The examples that the search looks at. No program costs less on all the examples than on some, so
 * one that is best for a sample and makes no mistake outside it is best for all. One that does adds
 * its mistakes to the sample. */
#ifndef ENTAIL_LEARN_SMALLEST_SAMPLER_H
#define ENTAIL_LEARN_SMALLEST_SAMPLER_H

#include "learn/smallest/pool.h"

typedef struct Sampler Sampler;

Sampler *sampler_new(Arena *arena, const Subproblem *subproblem);

/* The sample as it is now. */
const Sample *sampler_sample(Arena *arena, const Sampler *sampler);

/* Tries the pool's chosen program on all the examples, and offers it to the subproblem. False if
 * the sample has grown. A program with mistakes on the sample is only a step on the way, and makes
 * it grow only at the end of a round. */
bool sampler_verify(Sampler *sampler, const Pool *pool, bool round_over);

/* Adds the rules of a pool to one for a later sample. */
void sampler_carry_over(Sampler *sampler, const Pool *old, Pool *pool);

#endif
