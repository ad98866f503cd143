/* The judge of a proof's premises: each must be something that the knowledge base tells. */
#ifndef ENTAIL_DECIDE_CHECKER_PREMISE_CHECK_H
#define ENTAIL_DECIDE_CHECKER_PREMISE_CHECK_H

#include "decide/question.h"
#include "logic/proof.h"

/* Whether each premise that the proof uses is one of the question's, a told sentence or fact, cells
 * of a row, part of what a declaration means, or true of the closed predicates' least model. */
bool premises_confirm(Arena *scratch, const Theory *theory, const Question *question,
                      const Proof *proof);

#endif
