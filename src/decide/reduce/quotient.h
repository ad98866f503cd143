/* One row for each kind of row.
 *
 * Rows that nothing names, and that agree in their class and in the columns that sentences use,
 * are interchangeable. If the sentences also cannot count objects, a model with one such row gives
 * one with all of them, as its copies. */
#ifndef ENTAIL_DECIDE_REDUCE_QUOTIENT_H
#define ENTAIL_DECIDE_REDUCE_QUOTIENT_H

#include "decide/hypotheses/reduced.h"
#include "decide/judgement.h"

/* False if that does not apply. `examples` are the check's. */
bool sample_brief(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                  const Hypothesis *hypothesis, ReducedCheck *brief);

/* A theory that, with the sentence, says the same of one example, whose number there replaces
 * `*example`. It is the theory itself where the provers would get only that example anyway. */
const Theory *sample_around(Arena *arena, const Theory *theory, const Formula *sentence,
                            size_t *example);

#endif
