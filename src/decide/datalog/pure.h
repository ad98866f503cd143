/* Clauses that cannot matter to whether a clause set has a model. */
#ifndef ENTAIL_DECIDE_DATALOG_PURE_H
#define ENTAIL_DECIDE_DATALOG_PURE_H

#include "logic/clausify/clausify.h"

/* Whether each of the clauses `chosen` is met by letting a predicate hold of everything, in a way
 * that breaks no other clause. With `for_answers`, not one that the goal's clauses assert. */
bool clauses_have_no_bearing(Arena *arena, const ClauseSet *set, const Indexes *chosen,
                             bool for_answers);

#endif
