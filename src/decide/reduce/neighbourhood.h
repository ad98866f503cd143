/* The stored facts and descriptions that lie near a question, for theories too large to hand to
 * the prover whole. The index behind this is built once for a theory. */
#ifndef ENTAIL_DECIDE_REDUCE_NEIGHBOURHOOD_H
#define ENTAIL_DECIDE_REDUCE_NEIGHBOURHOOD_H

#include "decide/question.h"

/* All that is said about the question's constants as first arguments; then, breadth first
 * through shared constants, as much more as keeps the selection within `room`. */
Selection neighbourhood_select(Arena *arena, const Theory *theory, const Question *question,
                               size_t room);

#endif
