/* A condition on an example's object that also speaks of other objects, with all that is known
 * put in. Its quantifiers must range over the tuples of closed predicates or over known values. */
#ifndef ENTAIL_DECIDE_MONADIC_UNFOLD_H
#define ENTAIL_DECIDE_MONADIC_UNFOLD_H

#include "kb/theory.h"

typedef struct Unfolder Unfolder;

/* For parts of `sentence`. NULL unless the theory is consistent and its objects independent. */
Unfolder *unfolder_new(Arena *arena, const Theory *theory, const Formula *sentence);

/* The condition, whose one free variable stands for the example's object: ⊤, ⊥, or a sentence
 * that is equivalent to it in the theory and whose parts are each about one named object. NULL if
 * it cannot be put so. */
const Formula *unfold(Unfolder *unfolder, const Formula *condition, const Term *variable,
                      size_t example);

#endif
