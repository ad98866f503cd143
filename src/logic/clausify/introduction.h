/* What the clausifier's new symbols stand for, as sentences. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_INTRODUCTION_H
#define ENTAIL_LOGIC_CLAUSIFY_INTRODUCTION_H

#include "logic/clausify/clausify.h"

/* A definition, or the axiom that a Skolem function gives a witness wherever there is one. */
const Formula *introduction_sentence(Arena *arena, Bank *bank, const Introduction *introduction);

/* Appends the indexes of the introductions by which a clause follows from its premise. */
void introductions_used(Arena *arena, const ClauseSet *set, const InputClause *input,
                        Indexes *used);

#endif
