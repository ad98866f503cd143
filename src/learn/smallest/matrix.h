/* A covering problem as branch and bound sees it. Examples that the same rules cover are one row.
 */
#ifndef ENTAIL_LEARN_SMALLEST_MATRIX_H
#define ENTAIL_LEARN_SMALLEST_MATRIX_H

#include "learn/smallest/pool.h"

typedef struct {
    PoolRule *rule;
    const Word *cover; /* Of the rows, as in a Sample. */
    float reduced;     /* Its size less what it earns at the current prices. */
    float usage;       /* How often that was below 0 lately, from 0 to 1. */
} Choice;

typedef struct Matrix {
    Arena *arena;
    size_t positives, negatives, split, words;
    /* For each place in a cover: the cost of leaving a positive row out, or of covering a negative.
     */
    size_t *weights;
    VEC(Choice) choices;
    size_t spent; /* By the rules already taken, and the positives that none can cover. */
    size_t room;  /* For further rules. */
    uint32_t
        *origin; /* For each positive row of the matrix that this came from: its row, or none. */

    /* The multipliers: see matrix_bound. */
    float *prices; /* For each positive row. */
    float *shares; /* For each negative row, `split` × 64; NULL if that would be too many. */
} Matrix;

enum { ROW_GONE = INT32_MAX };

/* It starts from the multipliers of `earlier`, which was made from the same pool, or is NULL. */
Matrix *matrix_of_pool(Arena *parent, const Pool *pool, const Matrix *earlier);

/* What is left once `taken` (which may be NULL) is in the program. It is in an arena of its own. */
Matrix *matrix_reduce(Arena *parent, const Matrix *matrix, const Choice *taken);

typedef struct {
    size_t target;   /* A known cost. */
    double enough;   /* The work ends at a bound above this, */
    unsigned rounds; /* or after so many rounds, */
    uint64_t steps;  /* or as many as take about these steps. */
} Stopping;

/* Improves the multipliers, and returns a lower bound on the cost of any program, with `spent`. One
 * with a choice whose reduced cost is positive costs that much more. */
double matrix_bound(Matrix *matrix, Stopping stop);

#endif
