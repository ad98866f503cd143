/* Resolution as textbooks have it: two parents a step. */
#ifndef ENTAIL_DECIDE_PLAIN_PAIRWISE_H
#define ENTAIL_DECIDE_PLAIN_PAIRWISE_H

#include "logic/proof.h"

/* Nobody reads a longer proof, and its resolvents could be most of the output. */
enum { PAIRWISE_STEPS_LIMIT = 5000 };

/* The proof with each chain of resolutions written out, and checked again; or itself, if it has no
 * chain or would pass the limit. */
const Proof *proof_pairwise(Arena *arena, const Proof *proof);

#endif
