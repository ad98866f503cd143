/* The row quotient: one row for each kind of row.
 *
 * Rows that nothing names, and that agree in their class and in the columns that sentences use, are
 * interchangeable. Unless the sentences count objects, a model with one such row gives one with all
 * of them, as its copies; the checker finds out whether it does. */
#ifndef ENTAIL_DECIDE_REDUCE_QUOTIENT_H
#define ENTAIL_DECIDE_REDUCE_QUOTIENT_H

#include "decide/question.h"

/* Whether the theory has rows enough, and no rule that could tell them apart. */
bool quotient_applies(const Theory *theory);

/* The first example of each kind. NULL if no two rows are alike. */
const Selection *quotient_select(Arena *arena, const Theory *theory, const Question *question);

#endif
