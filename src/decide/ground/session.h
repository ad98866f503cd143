/* One ground instance that stays with a large theory, and finds a model for one question after
 * another without starting afresh. */
#ifndef ENTAIL_DECIDE_GROUND_SESSION_H
#define ENTAIL_DECIDE_GROUND_SESSION_H

#include "decide/premises/premises.h"
#include "logic/model/model.h"

/* With more facts than this, it pays to leave out those that a question does not need. */
enum { FACTS_PER_SENTENCE = 8 };

/* A checked model of the theory and the question's further premises, which lives no longer than
 * the theory. NULL if there is none, if `steps` did not suffice, or if the theory or the question
 * is not of the kind: each premise must be a conjunction of ground literals, or one of them a
 * disjunction. */
const Model *standing_model(Arena *arena, const Theory *theory, const Question *question,
                            uint64_t steps);

#endif
