/* The main job: Background ∧ Hypothesis ∧ Descriptions ⊨ Classifications. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_CHECK_H
#define ENTAIL_DECIDE_HYPOTHESES_CHECK_H

#include "decide/core.h"
#include "decide/judgement.h"
#include "decide/portfolio/portfolio.h"

/* Judges each hypothesis by the cheapest exact way. Returns NULL, or, if the examples contradict
 * the background whatever the hypothesis, the statements that clash. A limit leaves hypotheses
 * unknown, and does not unwind. */
const Core *check_hypotheses(const HypothesisCheck *check);

static inline bool judgement_survives(const Judgement *judgement)
{
    return judgement->status == HYPOTHESIS_EXPLAINS || judgement->status == HYPOTHESIS_CONSISTENT;
}

/* The refutation behind an eliminated or contradictory hypothesis; NULL if a limit is reached. */
const Proof *check_refutation(const HypothesisCheck *check, const Judgement *judgement,
                              uint64_t steps);

/* The theory with `besides`, unless that is NULL, and these examples' classifications. Of the
 * evidence only a proof is kept. */
Solution satisfy_classified(Arena *arena, const Theory *theory, const Premise *besides,
                            const Indexes *examples, Effort effort);

#endif
