/* The main job: Background ∧ Hypothesis ∧ Descriptions ⊨ Classifications. */
#ifndef ENTAIL_DECIDE_TRIAL_CHECK_H
#define ENTAIL_DECIDE_TRIAL_CHECK_H

#include "decide/core.h"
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

typedef enum { ROLE_EXPLANATION_BASED, ROLE_RELEVANCE_BASED, ROLE_INDUCTIVE, ROLE_UNKNOWN } Role;

/* Whether the background entails the hypothesis, or does so with the examples, or neither. */
Role check_role(const Trial *trial, const Hypothesis *hypothesis, uint64_t steps);
const char *role_name(Role role);

#endif
