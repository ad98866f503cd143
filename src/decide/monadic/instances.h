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

/* False if that does not apply, or the checker does not confirm it. `evidence` is for the
 * reduction: that the examples are consistent without the hypothesis, and that it says of each what
 * `reduced` does. Nothing need be asked if `reduced->asked` is empty. */
bool partial_evaluation_reduce(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                               const Hypothesis *hypothesis, ReducedCheck *reduced,
                               Evidence *evidence);

#endif
