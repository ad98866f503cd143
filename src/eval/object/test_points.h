/* The numbers that are worth trying for an unknown cell. All are temporaries of `arithmetic`.
 */
#ifndef ENTAIL_EVAL_OBJECT_TEST_POINTS_H
#define ENTAIL_EVAL_OBJECT_TEST_POINTS_H

#include "eval/object/arithmetic.h"

typedef VEC(mpq_srcptr) Points;

/* Adds a very large number, a very small one and a negative one. They settle most arithmetic. */
void points_add_extremes(Arithmetic *arithmetic, Points *points);

/* Adds values of the variable at which the atom's truth changes, or values just around them. The
 * `arithmetic` must have all the other variables. Returns whether none can have been missed. */
bool points_add_roots(Arithmetic *arithmetic, const Term *atom, uint32_t variable, Points *points);

/* Adds a number between each two neighbours and one beyond each end, and drops repeats. */
void points_fill_gaps(Arithmetic *arithmetic, Points *points);

#endif
