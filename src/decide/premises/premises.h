/* A theory as the sentences that the prover and the model finders take. */
#ifndef ENTAIL_DECIDE_PREMISES_PREMISES_H
#define ENTAIL_DECIDE_PREMISES_PREMISES_H

#include "decide/question.h"

/* Background, declarations and descriptions, never classifications; then `further`. New terms go
 * into the theory's bank. */
Problem premises_gather(Arena *arena, const Theory *theory, const Question *question);

/* Whether the premises can force two different terms to be one object. */
bool premises_have_equality(const Premises *premises);

#endif
