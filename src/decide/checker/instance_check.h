/* A hypothesis that defines the goal, or gives sufficient conditions for it, where nothing else
 * speaks of the goal. It can then be met at every object, so only its instances at the examples
 * matter. */
#ifndef ENTAIL_DECIDE_CHECKER_INSTANCE_CHECK_H
#define ENTAIL_DECIDE_CHECKER_INSTANCE_CHECK_H

#include "decide/checker/objects.h"
#include "decide/judgement.h"

/* The goal holds of `subject`, the last variable, if the condition does. */
typedef struct {
    const Term *subject;
    const Formula *condition;
    bool necessary; /* And only then. */
} GoalCondition;

/* False if the hypothesis is not of that form. */
bool goal_condition_read(Arena *arena, const HypothesisCheck *check, const Formula *hypothesis,
                         GoalCondition *read);

/* That the theory makes the condition on each example's object equivalent to its residual.
 * CHECKED_PENDING if that is not confirmed. */
Checked confirm_residuals(const HypothesisCheck *check, const Objects *told,
                          const GoalCondition *read, const Indexes *examples,
                          const Formula *const *residuals);

#endif
