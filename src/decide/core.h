/* A minimal set of statements that contradict each other. */
#ifndef ENTAIL_DECIDE_CORE_H
#define ENTAIL_DECIDE_CORE_H

#include "logic/proof.h"

typedef struct {
    Premises statements; /* One premise of each, in the problem's order. */
    const Proof *proof;  /* From just these. */
    bool minimal;        /* False if a limit left it open whether one of them can go. */
} Core;

/* Shrinks what a refutation uses. Premises with one place and name count as one statement. */
Core core_find(Arena *arena, const Proof *refutation);

/* Whether the proof rests on a premise of this role. */
bool proof_uses(const Proof *proof, PremiseRole role);

#endif
