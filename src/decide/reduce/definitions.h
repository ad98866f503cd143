/* Definitions used as definitions. As a sentence, P(x) ⇔ ∃y … calls for a witness wherever P holds,
 * and each witness is a new object of which P may hold in turn. Put in for P, it calls for one only
 * where P is asserted. */
#ifndef ENTAIL_DECIDE_REDUCE_DEFINITIONS_H
#define ENTAIL_DECIDE_REDUCE_DEFINITIONS_H

#include "decide/definitions.h"
#include "logic/model/model.h"

/* A theory and a question without the definitions, which allow the same values of the question's
 * atoms. The checker has confirmed that. NULL, with the question as it was, if nothing is gained.
 */
const Theory *definitions_unfold(Arena *arena, const Theory *theory, const Definitions *definitions,
                                 Question *question);

/* A model of that theory, without the defined predicates, of which it says nothing true. */
const Model *definitions_hide(Arena *arena, const Definitions *definitions, const Model *model);

#endif
