/* Information gain: how much a test tells of the class of some examples. */
#ifndef ENTAIL_LEARN_TREE_GAIN_H
#define ENTAIL_LEARN_TREE_GAIN_H

#include "learn/attribute/rows.h"

/* The examples at a node: the positive ones, then the negative ones. */
typedef struct {
    Rows rows;
    size_t positives;
} Sample;

/* How many negative and how many positive examples have a code. */
typedef struct {
    uint32_t code, counts[2];
} Tally;

typedef struct {
    Arena *arena;
    const Features *features;
    double *weights; /* n log₂ n, for each n that has been needed. */
    CodedRow *space;
    VEC(Tally) tallies; /* From the last scorer_tally: the known codes that occur, ascending. */
    uint32_t unknown[2];
} Scorer;

typedef struct {
    const Feature *feature;
    double bits;
    uint32_t below, above; /* For a threshold, the codes on its two sides. Else 0. */
} Gain;

/* Gains that differ by less are equal: rounding must not break a tie. */
#define GAIN_TOLERANCE 1e-12

Scorer scorer_new(Arena *arena, const Features *features);
void scorer_tally(Scorer *scorer, const Feature *feature, Sample sample);

/* The gain among the examples whose cell is known, times their share of all; for a number, at the
 * lowest of its best thresholds. False if the feature separates no two examples of unlike class. */
bool scorer_gain(Scorer *scorer, const Feature *feature, Sample sample, Gain *gain);

/* In bits. */
double entropy_of(size_t negatives, size_t positives);

#endif
