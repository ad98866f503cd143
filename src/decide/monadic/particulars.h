/* Hypotheses that name objects: ∀x Tall(x) ∧ Color(Row1, Red) ⇒ Goal(x), or laws with exceptions.
 */
#ifndef ENTAIL_DECIDE_MONADIC_PARTICULARS_H
#define ENTAIL_DECIDE_MONADIC_PARTICULARS_H

#include "decide/judgement.h"

/* Judges one if nothing but laws is left once the ground atoms that the theory settles are put in
 * and the exceptions have joined the background. monadic_judge must have found the examples
 * consistent. */
void particulars_judge(Arena *scratch, const HypothesisCheck *check, Judgement *judgement);

#endif
