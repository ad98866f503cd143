/* Queries about objects that are independent of each other, as a table's rows are. */
#ifndef ENTAIL_DECIDE_MONADIC_ANSWERS_H
#define ENTAIL_DECIDE_MONADIC_ANSWERS_H

#include "decide/evidence.h"
#include "kb/theory.h"

/* For a query that is about its one variable only. True if `objects` has received exactly the
 * examples' objects that answer it. */
bool monadic_answers(Arena *arena, const Theory *theory, const Query *query, Terms *objects,
                     Evidence *evidence);

#endif
