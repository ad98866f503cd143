/* What hypotheses say of objects whose class is not given: Background ∧ Hypothesis ∧ Descriptions
 * may entail the goal, its negation, or neither. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_PREDICTION_H
#define ENTAIL_DECIDE_HYPOTHESES_PREDICTION_H

#include "decide/hypotheses/check.h"

typedef struct {
    uint32_t yes, no, unknown; /* The other hypotheses entail neither. */
} Ballot;

typedef struct {
    const Ballot *ballots;
    Limit limit;      /* Behind the unknown votes. */
    const Core *core; /* If background and descriptions contradict each other; else NULL. */
} Prediction;

/* A ballot for each example of the theory from `first` on. The classifications only say which atoms
 * are meant, and may be wrong. A hypothesis that contradicts the descriptions does not vote. */
Prediction predict_examples(Arena *arena, const Theory *theory, Symbol goal, size_t first,
                            const Hypothesis *hypotheses, size_t count);

#endif
