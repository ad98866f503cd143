/* Quantifiers that range over only a few values. In ∃v Age(x, v) ∧ … and ∀v v = 2 * u ⇒ …, one
 * value of v makes the first atom true, and no other can matter. That atom is a guard. */
#ifndef ENTAIL_EVAL_OBJECT_GUARD_H
#define ENTAIL_EVAL_OBJECT_GUARD_H

#include "kb/theory.h"

/* Atoms of attributes and equations, such that the quantifier's body is true for ∀, or false for ∃,
 * wherever all of them are false. There is one if that is enough, and none if there are no such. */
Terms guards_find(Arena *arena, const Theory *theory, const Formula *quantified);

/* The object that has the value, or the other side of the equation. */
static inline const Term *guard_source(const Term *guard, const Term *variable)
{
    return guard->args[guard->args[0] == variable];
}

#endif
