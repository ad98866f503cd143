/* Determinations of a goal, told or proposed, as ties between the examples that agree on their left
 * sides. Grounding one would take a clause for each pair of objects. */
#ifndef ENTAIL_DECIDE_LOCAL_TIES_H
#define ENTAIL_DECIDE_LOCAL_TIES_H

#include "decide/trial/judgement.h"
#include "logic/problem.h"

/* As local_judge, for a theory and hypotheses that have that shape but for such determinations. */
Status ties_judge(const Trial *trial, Indexes *clash);

#endif
