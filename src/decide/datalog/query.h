/* Queries that use only closed predicates, answered from the least model. */
#ifndef ENTAIL_DECIDE_DATALOG_QUERY_H
#define ENTAIL_DECIDE_DATALOG_QUERY_H

#include "decide/bindings.h"
#include "decide/datalog/derivation.h"
#include "decide/evidence.h"

typedef struct {
    const ClosedProof *proof; /* Checked; of the query or of its negation. */
    bool holds;
    Answers answers; /* If it holds and asks for values. */
    /* Set in place of a proof if that depends on how many objects without a name there are: a
     * number of them with which it fails, and one with which it holds. */
    bool depends;
    uint32_t unnamed[2];
    size_t named;
    Evidence evidence;
    bool alone; /* Nothing but facts and rules was told or assumed, so nothing can clash. */
} ClosedAnswer;

/* Neither a proof nor `depends` is set if the query is not of that kind, needs more arithmetic
 * than evaluation, or the checker does not confirm the result. */
ClosedAnswer closed_ask(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                        const Query *query);

#endif
