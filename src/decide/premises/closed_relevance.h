/* Open sentences that use closed predicates, as a problem for the prover and the model finders.
 *
 * Those engines never see a rule for a closed predicate. They get the part of the least model that
 * the problem can need: a true atom where a clause could depend on it, and, where a clause could
 * assert an atom, its denial or the list of the true ones like it. */
#ifndef ENTAIL_DECIDE_PREMISES_CLOSED_RELEVANCE_H
#define ENTAIL_DECIDE_PREMISES_CLOSED_RELEVANCE_H

#include "decide/question.h"

/* Adds such premises, so that the problem has a model exactly if it has one in which the closed
 * predicates mean what they should; also together with any literals over the question's atoms. If
 * that is `in_full`, each closed predicate is spelled out whole. */
void closed_reduce(Arena *arena, ClosedWorld world, Problem *problem, const Question *question);

#endif
