/* Relations of told facts that outlast changes to the knowledge base. What they held is compared
 * with what they are to hold, and their indexes are updated rather than built again. */
#ifndef ENTAIL_EVAL_LEAST_KEPT_H
#define ENTAIL_EVAL_LEAST_KEPT_H

#include "eval/join/relation.h"
#include "kb/theory.h"

/* Consecutive tuples. */
typedef struct {
    const TermId *tuples;
    size_t count;
    const Facts *facts; /* If set, it is recognised without being compared. */
} TupleRun;

typedef VEC(TupleRun) TupleRuns;

/* The frozen relation of the tuples. It is valid until the knowledge base changes or `key` is used
 * again. A short one is simply made in `arena`. */
Relation *kept_relation(Arena *arena, const Theory *theory, uint64_t key, uint32_t arity,
                        const TupleRuns *runs);

#endif
