/* Does it follow? */
#ifndef ENTAIL_DECIDE_ENTAIL_H
#define ENTAIL_DECIDE_ENTAIL_H

#include "decide/satisfy.h"
#include "decide/verdict.h"

/* From background and descriptions, and `assumed` unless it is NULL. */
Entailment entail_query(Arena *arena, const Theory *theory, const Hypothesis *assumed,
                        const Query *query);

/* For the query at this place among the statements: its verdict from those before it, if a short
 * proof gives it and the whole theory is consistent. Otherwise unknown. This spares the queries of
 * one file a theory each. */
Entailment entail_earlier_query(Arena *arena, const Theory *theory, size_t place);

const char *verdict_name(Verdict verdict);

#endif
