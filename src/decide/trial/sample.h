/* One row for each kind of row.
 *
 * Rows that nothing names, and that agree in their class and in the columns that sentences use,
 * are interchangeable. If the sentences also cannot count objects, a model with one such row gives
 * one with all of them, as its copies. */
#ifndef ENTAIL_DECIDE_TRIAL_SAMPLE_H
#define ENTAIL_DECIDE_TRIAL_SAMPLE_H

#include "decide/trial/brief.h"
#include "decide/trial/judgement.h"

/* False if that does not apply. `examples` are the trial's. */
bool sample_brief(Arena *arena, const Trial *trial, const Indexes *examples,
                  const Hypothesis *hypothesis, Brief *brief);

/* A theory that, with the sentence, says the same of one example, whose number there replaces
 * `*example`. It is the theory itself where the provers would get only that example anyway. */
const Theory *sample_around(Arena *arena, const Theory *theory, const Formula *sentence,
                            size_t *example);

#endif
