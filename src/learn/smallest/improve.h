/* Local search for a good program among a pool's rules. */
#ifndef ENTAIL_LEARN_SMALLEST_IMPROVE_H
#define ENTAIL_LEARN_SMALLEST_IMPROVE_H

#include "learn/smallest/pool.h"

/* Adds, drops and exchanges rules, starting from `start`, while that lowers the cost. At first the
 * others must fit around the first `held` rules. The result becomes `chosen` if it is the best. */
void improve_program(Arena *scratch, Pool *pool, const PoolRules *start, size_t held);

#endif
