/* Backward chaining with tabling. Each goal is opened once, up to renaming, and its answers are
 * passed to all that wait for it, so loops end. The work is done first in, first out: a proof is
 * found even if another branch never ends. */
#ifndef ENTAIL_DECIDE_CHAIN_BACKWARD_H
#define ENTAIL_DECIDE_CHAIN_BACKWARD_H

#include "decide/chain/inference.h"

typedef struct Backward Backward;

Backward *backward_new(Chainer *chainer, Literal goal);

/* False once there is nothing left to do. */
bool backward_step(Backward *search);

/* Those found so far. They may be read after a limit has unwound a step. */
const Lemmas *backward_answers(const Backward *search);

/* The goals that no fact or rule applied to. */
const Literals *backward_dead_ends(const Backward *search);

#endif
