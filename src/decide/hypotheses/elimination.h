/* Learning by elimination: an example resolves against the belief h1 ∨ … ∨ hn. */
#ifndef ENTAIL_DECIDE_HYPOTHESES_ELIMINATION_H
#define ENTAIL_DECIDE_HYPOTHESES_ELIMINATION_H

#include "logic/proof.h"

/* Turns a refutation that rests on the hypothesis `believed[out]` into a derivation of the
 * disjunction of the others. Each hypothesis's name becomes a proposition that implies it, so its
 * clauses gain ¬h, the refutation ends in ¬h, and that resolves with the belief. */
const Proof *elimination_derive(Arena *arena, const Proof *refutation, const Strings *believed,
                                size_t out);

#endif
