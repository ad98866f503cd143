/* Why an example came out as it did, in a line. */
#ifndef ENTAIL_COMMAND_HYPOTHESES_REASONS_H
#define ENTAIL_COMMAND_HYPOTHESES_REASONS_H

#include "decide/datalog/derivation.h"
#include "decide/judgement.h"
#include "logic/proof.h"

/* Reasons that need the prover share one allowance of steps, so that wording the failures of a
 * thousand hypotheses cannot cost more than judging them. */
typedef struct {
    Arena *arena;
    const Theory *theory;
    Map descriptions; /* By example. */
    uint64_t steps_spent;
    const Hypothesis *ruled; /* The last one whose rules were looked for, */
    ClosedProver prover;     /* and its program, which has no rules if there are none to find. */
} Reasoner;

const char *reason_for_failure(Reasoner *reasoner, const Hypothesis *hypothesis, Failure failure);

/* What a refutation takes from the background, the descriptions and the classifications. */
const char *reason_from_proof(Arena *arena, const Proof *proof);

#endif
