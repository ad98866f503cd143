/* Queries about objects that are independent of each other, as a table's rows are. */
#ifndef ENTAIL_DECIDE_MONADIC_ANSWERS_H
#define ENTAIL_DECIDE_MONADIC_ANSWERS_H

#include "decide/evidence.h"
#include "decide/premises/premises.h"

/* For a query that is about its one variable only. True if `objects` has received exactly the
 * examples' objects that answer it. */
bool monadic_answers(Arena *arena, const Theory *theory, const Query *query, Terms *objects,
                     Evidence *evidence);

/* If the query is about named objects only, or about its one variable only, the bulk of the
 * examples need not reach the prover. Then `objects` receives the examples' objects that answer
 * it, and the result is the part of the theory that settles every other answer. Else NULL. */
const Selection *independent_answers(Arena *arena, const Theory *theory, const Query *query,
                                     Terms *objects);

#endif
