/* Skolem symbols under the names that `cnf` gives them. */
#ifndef ENTAIL_COMMAND_EVIDENCE_SKOLEM_BANK_H
#define ENTAIL_COMMAND_EVIDENCE_SKOLEM_BANK_H

#include "logic/proof.h"

/* A fork of `bank` for printing, in which the Skolem functions are F, G, H, F1, … and the constants
 * C1, C2, …, but for names that are taken. Those of the premises that `proof` uses come first; it
 * may be NULL. The rest are renamed only if `all`. */
Bank *skolem_bank(Arena *arena, const Bank *bank, const ClauseSet *inputs, const Proof *proof,
                  bool all);

#endif
