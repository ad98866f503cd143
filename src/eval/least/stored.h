/* The facts that a theory states outright, as relations. Each is made once and kept with the
 * theory, so these calls are for the theory's own thread; the relations are frozen. */
#ifndef ENTAIL_EVAL_LEAST_STORED_H
#define ENTAIL_EVAL_LEAST_STORED_H

#include "eval/least/kept.h"

/* The tuples of the predicate's STATEMENT_FACTS in their order, or NULL if it has none. */
Relation *stored_facts(const Theory *theory, Symbol predicate);

/* Those tuples, and how many they are. */
TupleRuns stored_runs(Arena *arena, const Theory *theory, Symbol predicate);
size_t stored_count(const Theory *theory, Symbol predicate);

/* The place of one of those facts. */
Span stored_span(const Theory *theory, Symbol predicate, int32_t row);

#endif
