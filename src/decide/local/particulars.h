/* Hypotheses that name objects: ∀x Tall(x) ∧ Color(Row1, Red) ⇒ Goal(x), or laws with exceptions.
 */
#ifndef ENTAIL_DECIDE_LOCAL_PARTICULARS_H
#define ENTAIL_DECIDE_LOCAL_PARTICULARS_H

#include "decide/trial/judgement.h"

/* Judges one if nothing but laws is left once the ground atoms that the theory settles are put in
 * and the exceptions have joined the background. local_judge must have found the examples
 * consistent. */
void particulars_judge(Arena *scratch, const Trial *trial, Judgement *judgement);

#endif
