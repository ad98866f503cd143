/* Definitions that look from an example to other objects, by way of closed predicates, attributes
 * or names: ∀x Goal(x) ⇔ ∃y Parent(x, y) ∧ Job(y, Cook).
 *
 * If nothing else speaks of the goal, only the definition's instances at the examples matter. Each
 * is evaluated on the least model and on what is known of single objects. Most come out true or
 * false, and what is left of the others is a small ground problem. */
#ifndef ENTAIL_DECIDE_MONADIC_INSTANCES_H
#define ENTAIL_DECIDE_MONADIC_INSTANCES_H

#include "decide/hypotheses/reduced.h"
#include "decide/judgement.h"

/* False if that does not apply. The tuned path must have found the examples consistent. */
bool instances_brief(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                     const Hypothesis *hypothesis, ReducedCheck *brief);

#endif
