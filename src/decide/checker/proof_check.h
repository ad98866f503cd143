/* The judge of proofs. It shares no inference code with the engines or the clausifier: it applies
 * the substitutions that the steps carry, and compares sets of literals. */
#ifndef ENTAIL_DECIDE_CHECKER_PROOF_CHECK_H
#define ENTAIL_DECIDE_CHECKER_PROOF_CHECK_H

#include "logic/proof.h"

typedef struct {
    const char *reason; /* A literal; NULL if nothing is wrong. */
    size_t step;
} Flaw;

/* The first step that does not follow by its rule. An input step must follow from its premise as
 * that was written. The last clause must be empty, or else have no literals but those of `goal`. */
Flaw proof_find_flaw(Arena *arena, const Proof *proof, const Clause *goal);

/* Each is a fault unless the proof is flawless: as a refutation, or as a derivation of `goal`. */
void proof_check(Arena *arena, const Proof *proof);
void proof_check_derivation(Arena *arena, const Proof *proof, const Clause *goal);

#endif
