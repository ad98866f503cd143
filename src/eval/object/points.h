/* The numbers that are worth trying for an unknown cell. All are in room taken from the reckoner.
 */
#ifndef ENTAIL_EVAL_OBJECT_POINTS_H
#define ENTAIL_EVAL_OBJECT_POINTS_H

#include "eval/object/reckon.h"

typedef VEC(mpq_srcptr) Points;

/* Adds a very large number, a very small one and a negative one. They settle most arithmetic. */
void points_add_extremes(Reckoner *reckoner, Points *points);

/* Adds values of the variable at which the atom's truth changes, or values just around them. The
 * reckoner must have all the other variables. Returns whether none can have been missed. */
bool points_add_turns(Reckoner *reckoner, const Term *atom, uint32_t variable, Points *points);

/* Adds a number between each two neighbours and one beyond each end, and drops repeats. */
void points_fill_gaps(Reckoner *reckoner, Points *points);

#endif
