/* Forward chaining. Each fact in turn is joined with those before it, so a round draws just the
 * conclusions that need a fact of the round before. */
#ifndef ENTAIL_DECIDE_CHAIN_FORWARD_H
#define ENTAIL_DECIDE_CHAIN_FORWARD_H

#include "decide/chain/inference.h"

typedef struct Forward Forward;

Forward *forward_new(Chainer *chainer);

/* False at the fixed point. */
bool forward_step(Forward *search);

/* Both may be read after a limit has unwound a step. The facts are in the order of their rounds,
 * with the told ones in round 0. An answer has the round of its latest fact. */
const Lemmas *forward_facts(const Forward *search);
const Lemmas *forward_answers(const Forward *search);

#endif
