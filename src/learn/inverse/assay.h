/* How many of the open examples a candidate rule derives, estimated from samples of growing size.
 * Arrays of two are for the negative examples and the positive ones. */
#ifndef ENTAIL_LEARN_INVERSE_ASSAY_H
#define ENTAIL_LEARN_INVERSE_ASSAY_H

#include "learn/inverse/inverter.h"

enum { SAMPLE_SIZE = 256 };

typedef struct {
    double positives, negatives;
} Reach;

/* The examples of the first sample that a rule may derive. */
typedef struct {
    Word sets[2][SAMPLE_SIZE / WORD_BITS];
} Glimpse;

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
} Assay;

Assay assay_new(Arena *arena, const Inverter *inverter, const Aim *aim, const Examples open[2]);
Glimpse assay_everything(const Assay *assay);

/* Makes the route's rule the candidate. It must be safe unless the assay is direct. */
void assay_choose(Assay *assay, const InverseRoute *route, const Clause *rule);

/* Tries the candidate on the examples of `glimpse`, and leaves there those that it derives. */
Reach assay_glance(Assay *assay, Glimpse *glimpse);
Reach assay_measure(Assay *assay, size_t stage);

/* Adds to its reach on the last stage the negatives that recursion derives from it. */
Reach assay_conclude(Assay *assay, Reach reach);

#endif
