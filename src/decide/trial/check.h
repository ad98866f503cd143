/* The main job: Background ∧ Hypothesis ∧ Descriptions ⊨ Classifications. */
#ifndef ENTAIL_DECIDE_TRIAL_CHECK_H
#define ENTAIL_DECIDE_TRIAL_CHECK_H

#include "decide/core.h"
#include "decide/solve.h"
#include "decide/trial/judgement.h"

/* A trial of these hypotheses, all pending. They need not be the theory's own. */
Trial trial_new(Arena *arena, const Theory *theory, Symbol goal, const Hypothesis *hypotheses,
                size_t count, size_t failures_kept);

/* Judges each hypothesis by the cheapest exact way. Returns NULL, or, if the examples contradict
 * the background whatever the hypothesis, the statements that clash. A limit leaves hypotheses
 * unknown, and does not unwind. */
const Core *check_hypotheses(const Trial *trial);

bool trial_counts(const Trial *trial, size_t example);

/* The examples that count, in order. */
Indexes trial_examples(Arena *arena, const Trial *trial);

static inline bool judgement_survives(const Judgement *judgement)
{
    return judgement->standing == STANDING_EXPLAINS || judgement->standing == STANDING_CONSISTENT;
}

/* The refutation behind an eliminated or contradictory hypothesis; NULL if a limit is reached. */
const Proof *check_refutation(const Trial *trial, const Judgement *judgement, uint64_t steps);

/* The theory with `besides`, unless that is NULL, and these examples' classifications. Of the
 * evidence only a proof is kept. */
Solution satisfy_classified(Arena *arena, const Theory *theory, const Premise *besides,
                            const Indexes *examples, Effort effort);

#endif
