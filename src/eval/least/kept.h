/* Relations of told facts that outlast changes to the knowledge base. What they held is compared
 * with what they are to hold, and their indexes are updated rather than built again. */
#ifndef ENTAIL_EVAL_LEAST_KEPT_H
#define ENTAIL_EVAL_LEAST_KEPT_H

#include "eval/join/relation.h"
#include "kb/theory.h"

/* The frozen relation of the facts of `statements`, and then of `count`
 * further tuples. It is valid until the knowledge base changes or `key` is used again. A short one
 * is simply made in `arena`. */
Relation *kept_relation(Arena *arena, const Theory *theory, uint64_t key, uint32_t arity,
                        const Statements *statements, const TermId *further, size_t count);

#endif
