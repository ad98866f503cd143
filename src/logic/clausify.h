/* Conversion to clauses, which keeps satisfiability and never grows exponentially. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_H
#define ENTAIL_LOGIC_CLAUSIFY_H

#include "logic/clause.h"
#include "logic/problem.h"

typedef struct {
    const Clause *clause;
    uint32_t premise; /* Its index in the problem. */
    bool from_goal;
} InputClause;

/* Every model of the clauses is a model of the premises. */
typedef struct {
    const Problem *problem;
    VEC(InputClause) clauses;
} ClauseSet;

/* Skolem functions and defined predicates are added to `bank`. */
const ClauseSet *clausify(Arena *arena, Bank *bank, const Problem *problem);

#endif
