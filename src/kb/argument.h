/* Queries with premises of their own: `A, B ⊢ C`. */
#ifndef ENTAIL_KB_ARGUMENT_H
#define ENTAIL_KB_ARGUMENT_H

#include "kb/theory.h"

/* Appends the premises, if it has any, and returns the query for its conclusion. */
const Query *argument_split(Arena *arena, const Query *query, Statements *premises);

/* The theory in which the conclusion is asked. */
const Theory *argument_theory(Arena *arena, const Theory *theory, const Statements *premises);

#endif
