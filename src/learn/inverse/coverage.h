/* How many of the open examples a candidate rule derives, estimated from samples of growing size.
 * Arrays of two are for the negative examples and the positive ones. */
#ifndef ENTAIL_LEARN_INVERSE_COVERAGE_H
#define ENTAIL_LEARN_INVERSE_COVERAGE_H

#include "learn/inverse/inverter.h"

enum { SAMPLE_SIZE = 256 };

typedef struct {
    double positives, negatives;
} Covered;

/* The examples of the first sample that a rule may derive. */
typedef struct {
    Word sets[2][SAMPLE_SIZE / WORD_BITS];
} SampleCover;

typedef struct {
    Examples examples[2];
} Stage;

typedef struct {
    Arena *arena;
    const Inverter *inverter;
    VEC(Stage) stages; /* The last has all the open examples. */
    Clauses rules;     /* The program, and last the candidate. */
    /* The background does not call the candidate, so it is measured by itself: as one join, even if
     * it is unsafe. */
    bool direct;
    Join join;
    VEC(Argument) args;
} Estimator;

Estimator estimator_new(Arena *arena, const Inverter *inverter, const Target *target,
                        const Examples open[2]);
SampleCover estimator_everything(const Estimator *estimator);

/* Makes the route's rule the candidate. It must be safe unless the estimator is direct. */
void estimator_choose(Estimator *estimator, const InverseRoute *route, const Clause *rule);

/* Tries the candidate on the examples of `cover`, and leaves there those that it derives. */
Covered estimator_sample(Estimator *estimator, SampleCover *cover);
Covered estimator_measure(Estimator *estimator, size_t stage);

/* Adds to what it covers on the last stage the negatives that recursion derives from it. */
Covered estimator_conclude(Estimator *estimator, Covered covered);

#endif
