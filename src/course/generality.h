/* The order of clauses under θ-subsumption. The variables of two clauses are always apart. */
#ifndef ENTAIL_COURSE_GENERALITY_H
#define ENTAIL_COURSE_GENERALITY_H

#include "logic/clause.h"

typedef struct {
    const Clause *whole;   /* With a literal for each pair of the same sign and predicate. */
    const Clause *reduced; /* With its variables numbered as they occur. */
    Terms values[2];       /* What each of those stands for in each of the two clauses. */
} Generalisation;

/* Plotkin's least general generalisation. */
Generalisation generality_lgg(Arena *arena, Bank *bank, const Clause *const clauses[2]);

#endif
