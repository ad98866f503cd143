/* How a hypothesis stands to the examples: Background ∧ Hypothesis ∧ Descriptions ⊨
 * Classifications. */
#ifndef ENTAIL_DECIDE_JUDGEMENT_H
#define ENTAIL_DECIDE_JUDGEMENT_H

#include "decide/evidence.h"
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
    HYPOTHESIS_PENDING, /* No engine has judged it yet. */
    HYPOTHESIS_EXPLAINS,
    HYPOTHESIS_CONSISTENT,
    HYPOTHESIS_ELIMINATED,
    HYPOTHESIS_CONTRADICTORY,
    HYPOTHESIS_UNKNOWN,
} HypothesisStatus;

typedef struct {
    size_t example;
    Outcome outcome;
} Failure;

typedef struct {
    const Hypothesis *hypothesis;
    HypothesisStatus status;
    size_t counts[OUTCOME_COUNT]; /* All zero if contradictory. */
    VEC(Failure) failures;        /* The first examples that are not true ones, in order. */
    /* If eliminated: the example that, with those before it, first contradicts it. */
    size_t eliminated_at;
    Limit limit; /* Behind an unknown standing or outcome. */
    /* What is unknown turns on whether two names are one object, which the provers can tell. */
    bool provisional;
    Evidence evidence;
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
    bool descriptive; /* No verdict rests on it, so the checker may keep to a sample. */
} HypothesisCheck;

/* A check of these hypotheses, all pending. They need not be the theory's own. */
HypothesisCheck hypothesis_check_new(Arena *arena, const Theory *theory, Symbol goal,
                                     const Hypothesis *hypotheses, size_t count,
                                     size_t failures_kept);

bool check_counts(const HypothesisCheck *check, size_t example);

/* The examples that count, in order. */
Indexes check_examples(Arena *arena, const HypothesisCheck *check);

/* An example's class, without making a term for a row. */
bool example_is_positive(const Theory *theory, size_t example);

/* Counts one example. Examples must come in order. */
void judgement_record(const HypothesisCheck *check, Judgement *judgement, size_t example,
                      Outcome outcome);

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

static inline bool judgement_survives(const Judgement *judgement)
{
    return judgement->status == HYPOTHESIS_EXPLAINS || judgement->status == HYPOTHESIS_CONSISTENT;
}

/* How many examples are not true ones. */
static inline size_t judgement_failed(const Judgement *judgement)
{
    const size_t *counts = judgement->counts;
    return counts[OUTCOME_FALSE_POSITIVE] + counts[OUTCOME_FALSE_NEGATIVE] +
           counts[OUTCOME_UNDETERMINED] + counts[OUTCOME_UNKNOWN];
}

const char *outcome_name(Outcome outcome);
const char *hypothesis_status_name(HypothesisStatus status);

#endif
