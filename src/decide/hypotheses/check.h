/* The main job: Background ∧ Hypothesis ∧ Descriptions ⊨ Classifications. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_CHECK_H
#define ENTAIL_DECIDE_HYPOTHESES_CHECK_H

#include "decide/core.h"
#include "decide/judgement.h"

/* Judges each hypothesis by the cheapest exact way. Returns NULL, or, if the examples contradict
 * the background whatever the hypothesis, the statements that clash. A limit leaves hypotheses
 * unknown, and does not unwind. */
const Core *check_hypotheses(const HypothesisCheck *check);

/* The refutation behind an eliminated or contradictory hypothesis; NULL if a limit is reached. */
const Proof *check_refutation(const HypothesisCheck *check, const Judgement *judgement,
                              uint64_t steps);

#endif
