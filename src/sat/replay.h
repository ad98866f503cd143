/* Resolution proofs of propositional clauses, from what CaDiCaL learns on the way to refuting them.
 */
#ifndef ENTAIL_SAT_REPLAY_H
#define ENTAIL_SAT_REPLAY_H

#include "sat/sat.h"

typedef struct {
    SatLiterals literals;
    Indexes parents; /* The first resolved with each of the others in turn; none if it is given. */
    bool used;       /* The empty clause rests on it. */
} Resolvent;

typedef VEC(Resolvent) Resolvents;

/* `clauses`, each ended by 0, must be unsatisfiable. The result starts with them, and its last used
 * member is empty. */
Resolvents replay_refutation(Arena *arena, const SatLiterals *clauses);

#endif
