/* Judging hypotheses of any shape, by proofs and models. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_BY_BACKBONE_H
#define ENTAIL_DECIDE_HYPOTHESES_BY_BACKBONE_H

#include "decide/judgement.h"

/* Judges the pending hypotheses. They take turns, so an endless one does not starve the others.
 * Returns the limit that left some of them pending, if one did. `local` says that the tuned path
 * has found the examples consistent. */
Limit general_judge(const HypothesisCheck *check, bool local);

#endif
