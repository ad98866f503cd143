/* What `check` says of a learner's candidate. */
#ifndef ENTAIL_LEARN_VERDICT_H
#define ENTAIL_LEARN_VERDICT_H

#include "decide/hypotheses/check.h"

/* The judgement of the sentences' conjunction. It is HYPOTHESIS_CONTRADICTORY also if the examples
 * contradict the background by themselves. */
static inline Judgement judge_candidate(Arena *arena, const Theory *theory, Symbol goal,
                                        const Formula *const *sentences, size_t count)
{
    Hypothesis *hypothesis = NEW(arena, Hypothesis);
    hypothesis->name = "learned";
    hypothesis->sentence = formula_junction(arena, FORMULA_AND, sentences, count);
    const HypothesisCheck check = hypothesis_check_new(arena, theory, goal, hypothesis, 1, 0);
    return check_hypotheses(&check) ? (Judgement){.status = HYPOTHESIS_CONTRADICTORY}
                                    : *check.judgements;
}

#endif
