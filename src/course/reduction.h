/* Plotkin's reduction of a clause. */
#ifndef ENTAIL_COURSE_REDUCTION_H
#define ENTAIL_COURSE_REDUCTION_H

#include "logic/clause.h"

/* A smallest subset of its literals that the clause subsumes, in their order. */
const Clause *reduction_of(Arena *arena, const Bank *bank, const Clause *clause);

#endif
