/* What is left of a hypothesis once an example's own facts are put in. It tells a reader why the
 * example came out as it did; no verdict rests on it. */
#ifndef ENTAIL_COMMAND_HYPOTHESES_RESIDUAL_H
#define ENTAIL_COMMAND_HYPOTHESES_RESIDUAL_H

#include "kb/theory.h"

/* The literals that are known about one example. */
typedef struct Description Description;

Description *description_new(Arena *arena, const Theory *theory, size_t example);

/* Adds a literal that follows from the theory. */
void description_add(Description *description, Literal literal);

/* A value other than the atom's that the description gives its object, as an atom; or NULL. */
const Term *description_rival(const Description *description, const Term *atom);

typedef struct {
    const Formula *open; /* ⊥ if the hypothesis is contradicted, ⊤ if it is satisfied. */
    Literals grounds;    /* The facts that contradict it. */
} Residual;

/* Of the parts of `hypothesis` that speak of the example's atom, supposing that it has `value`. */
Residual residual_of(Arena *arena, const Description *description, const Formula *hypothesis,
                     bool value);

#endif
