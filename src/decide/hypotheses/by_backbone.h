/* Judging hypotheses of any shape, by proofs and models. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_BY_BACKBONE_H
#define ENTAIL_DECIDE_HYPOTHESES_BY_BACKBONE_H

#include "decide/judgement.h"

/* Judges the hypotheses that are pending or whose evidence is. They take turns, so that an endless
 * one does not starve the others. Unless the classifications are known to be `consistent` with the
 * background, the search for a clash among them takes turns too, and a refutation is returned. */
const Proof *backbone_judge(const HypothesisCheck *check, bool consistent);

#endif
