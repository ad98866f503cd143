/* Proofs for people. */
#ifndef ENTAIL_DECIDE_PLAIN_PLAIN_PROOF_H
#define ENTAIL_DECIDE_PLAIN_PLAIN_PROOF_H

#include "logic/proof.h"

/* A checked proof of the same clause with two parents a step, and by resolution and factoring alone
 * if a short search finds that. It rests on no hypothesis, learned rule or classification that
 * `proof` does without. */
const Proof *proof_for_reading(Arena *arena, const Proof *proof);

#endif
