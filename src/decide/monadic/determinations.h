/* Determinations of a goal, told or proposed, as groups of the examples that agree on their left
 * sides. Grounding one would take a clause for each pair of objects. */
#ifndef ENTAIL_DECIDE_MONADIC_DETERMINATIONS_H
#define ENTAIL_DECIDE_MONADIC_DETERMINATIONS_H

#include "decide/judgement.h"
#include "logic/problem.h"

/* As monadic_judge, for a theory and hypotheses that are monadic but for such determinations. */
Status determinations_judge(const HypothesisCheck *check, Indexes *clash);

#endif
