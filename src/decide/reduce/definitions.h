/* Definitions that call for witnesses: ∀x, y Goal(x, y) ⇔ ∃z Parent(x, z) ∧ Parent(z, y).
 *
 * Each witness is a new object, of which the goal may hold in turn. But if nothing else speaks of
 * the goal, the definition matters only at the atoms asked about: redefining the goal elsewhere
 * mends any model. So it is confined to those by a new predicate. A direction that needs nothing
 * but witnesses is written out for each atom, which makes them constants. */
#ifndef ENTAIL_DECIDE_REDUCE_DEFINITIONS_H
#define ENTAIL_DECIDE_REDUCE_DEFINITIONS_H

#include "decide/premises/premises.h"

/* Premises that, with the theory, allow the same values of the asked atoms as the hypothesis. */
Premises witnessed_premises(Arena *arena, const Theory *theory, const Hypothesis *hypothesis,
                            const Literals *asked);

#endif
