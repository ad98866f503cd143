/* The best program that a pool's rules make: a set cover in which a positive example may be left
 * out at a penalty, and a negative one costs 1 however many rules cover it. */
#ifndef ENTAIL_LEARN_SMALLEST_COVER_H
#define ENTAIL_LEARN_SMALLEST_COVER_H

#include "learn/smallest/pool.h"

/* Looks for a better `chosen`, and returns whether it is the best that the pool allows. Sets a
 * price for each positive example, and the floor that goes with them. */
bool cover_solve(Pool *pool, StepLimits limits, float *prices, double *floor);

#endif
