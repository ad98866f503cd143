/* A derivation in a least model, as a resolution proof. */
#ifndef ENTAIL_DECIDE_DATALOG_HORN_PROOF_H
#define ENTAIL_DECIDE_DATALOG_HORN_PROOF_H

#include "decide/datalog/derivation.h"
#include "decide/datalog/horn_rules.h"
#include "logic/proof.h"

typedef struct {
    const Theory *theory;
    Bank *bank;
    const HornRules *told, *asked;
} Horn;

/* The last step is a broken constraint. The proof's inputs are the theory's clauses, the other
 * literals that it needs, and the question's clauses. NULL if it takes terms to differ that may
 * not. It has not been checked. */
const Proof *horn_proof(Arena *arena, const Horn *horn, const ClosedSteps *steps);

#endif
