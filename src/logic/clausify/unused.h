/* Unused definitions. If P(x) ⇔ φ defines P, and no other clause has ¬P, then nothing needs
 * φ ⇒ P(x): a model of the rest becomes one of it too when P is given its meaning. So it is with
 * the other half, and with the names that clausification has introduced. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_UNUSED_H
#define ENTAIL_LOGIC_CLAUSIFY_UNUSED_H

#include "logic/clausify/clausify.h"

/* For a side of the ⇔ under a sentence's opening ∀s and conditions: whether it is a named predicate
 * of just those variables, each once, that no condition mentions. */
bool may_be_defined_by(const Term *atom, const Formula *sentence);

/* For ∀x̄ G ⇒ (P(x̄) ⇔ φ), with any number of conditions G, and P in neither G nor φ: P(x̄). Else
 * NULL. */
const Term *defined_atom(const Formula *sentence);

/* The same set, or a copy in which some clauses are `unused`. */
const ClauseSet *clauses_mark_unused(Arena *arena, const ClauseSet *clauses);

#endif
