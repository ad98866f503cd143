/* What is left of a hypothesis once an example's own facts are filled in. It tells a reader why
 * the example came out as it did; no verdict rests on it. */
#ifndef ENTAIL_DECIDE_MONADIC_RESIDUE_H
#define ENTAIL_DECIDE_MONADIC_RESIDUE_H

#include "kb/theory.h"

/* What is known about one example. */
typedef struct Dossier Dossier;

Dossier *dossier_new(Arena *arena, const Theory *theory, size_t example);

/* Adds a literal that follows from the theory. */
void dossier_add(Dossier *dossier, Literal literal);

/* A value other than the atom's that the description gives its object, as an atom; or NULL. */
const Term *dossier_rival(const Dossier *dossier, const Term *atom);

typedef struct {
    const Formula *open; /* ⊥ if the hypothesis is contradicted, ⊤ if it is satisfied. */
    Literals grounds;    /* The facts that make it so. */
} Residue;

/* Of the parts of `hypothesis` that speak of the example's atom, supposing that it has `value`. */
Residue residue_of(Arena *arena, const Dossier *dossier, const Formula *hypothesis, bool value);

#endif
