/* How a hypothesis stands to the examples: Background ∧ Hypothesis ∧ Descriptions ⊨
 * Classifications. */
#ifndef ENTAIL_DECIDE_TRIAL_JUDGEMENT_H
#define ENTAIL_DECIDE_TRIAL_JUDGEMENT_H

#include "kb/theory.h"

typedef enum {
    OUTCOME_TRUE_POSITIVE,
    OUTCOME_TRUE_NEGATIVE,
    OUTCOME_FALSE_POSITIVE,
    OUTCOME_FALSE_NEGATIVE,
    OUTCOME_UNDETERMINED,
    OUTCOME_UNKNOWN,
    OUTCOME_COUNT,
} Outcome;

typedef enum {
    STANDING_PENDING, /* No engine has judged it yet. */
    STANDING_EXPLAINS,
    STANDING_CONSISTENT,
    STANDING_ELIMINATED,
    STANDING_CONTRADICTORY,
    STANDING_UNKNOWN,
} Standing;

typedef struct {
    size_t example;
    Outcome outcome;
} Failure;

typedef struct {
    const Hypothesis *hypothesis;
    Standing standing;
    size_t counts[OUTCOME_COUNT]; /* All zero if contradictory. */
    VEC(Failure) failures;        /* The first examples that are not true ones, in order. */
    /* If eliminated: the example that, with those before it, first contradicts it. */
    size_t eliminated_at;
    Limit limit; /* Behind an unknown standing or outcome. */
    /* What is unknown turns on whether two names are one object, which the provers can tell. */
    bool provisional;
} Judgement;

/* A batch of hypotheses. An engine judges the pending ones for which it is exact. */
typedef struct {
    Arena *arena; /* For the failures. */
    const Theory *theory;
    Symbol goal;          /* Only this predicate's examples count; SYMBOL_NONE for all. */
    size_t failures_kept; /* For each hypothesis. */
    Judgement *judgements;
    size_t count;
    /* The failures only tell the caller each example's outcome, and are not reported as such. Then
     * just the first are evaluated a second time. */
    bool unreported;
    /* A hard hypothesis may leave no time to look for a clash among the examples afterwards. This
     * asks for a short look beforehand, which a caller with many trials would not want. */
    bool clash_first;
} Trial;

/* Counts one example. Examples must come in order. */
void judgement_record(const Trial *trial, Judgement *judgement, size_t example, Outcome outcome);

/* The outcome of an example whose classification is `positive`, where `predicted` is entailed. */
static inline Outcome outcome_of(bool positive, bool predicted)
{
    if (predicted)
        return positive ? OUTCOME_TRUE_POSITIVE : OUTCOME_FALSE_POSITIVE;
    return positive ? OUTCOME_FALSE_NEGATIVE : OUTCOME_TRUE_NEGATIVE;
}

static inline bool outcome_is_false(Outcome outcome)
{
    return outcome == OUTCOME_FALSE_POSITIVE || outcome == OUTCOME_FALSE_NEGATIVE;
}

/* How many examples are not true ones. */
static inline size_t judgement_failed(const Judgement *judgement)
{
    const size_t *counts = judgement->counts;
    return counts[OUTCOME_FALSE_POSITIVE] + counts[OUTCOME_FALSE_NEGATIVE] +
           counts[OUTCOME_UNDETERMINED] + counts[OUTCOME_UNKNOWN];
}

const char *outcome_name(Outcome outcome);
const char *standing_name(Standing standing);

#endif
