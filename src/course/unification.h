/* Unification as the textbook shows it: arguments are compared from left to right, and the
 * prover's unifier makes each binding. */
#ifndef ENTAIL_COURSE_UNIFICATION_H
#define ENTAIL_COURSE_UNIFICATION_H

#include "logic/unify.h"

typedef enum {
    COMPARISON_SAME,
    COMPARISON_DECOMPOSED,
    COMPARISON_BOUND,
    COMPARISON_CLASH,  /* Different symbols. */
    COMPARISON_OCCURS, /* The variable is inside the term. */
} ComparisonKind;

/* The terms are as the bindings so far make them. If just one is a variable, it is the left. */
typedef struct {
    ComparisonKind kind;
    const Term *left, *right;
    const Term *given[2]; /* The same, as they stand in the two terms. */
} Comparison;

typedef struct {
    bool unified; /* If not, the last comparison says why. */
    VEC(Comparison) comparisons;
    Unifier unifier;
} Unification;

/* The two terms share their variables. */
Unification unification_by_steps(Arena *arena, Bank *bank, const Term *left, const Term *right);

#endif
