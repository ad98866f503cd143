/* Sentences without quantifiers, equality or arithmetic, whose atoms are free to be true or false
 * in any combination. */
#ifndef ENTAIL_MODELS_PROPOSITIONAL_H
#define ENTAIL_MODELS_PROPOSITIONAL_H

#include "logic/formula.h"

/* Adds the sentence's atoms to `atoms`, from id to term. False if it is not of this kind. */
bool propositional_atoms(Arena *arena, const Formula *sentence, Map *atoms);

/* The number of rows of the truth table over `atoms` in which all the sentences hold, in decimal.
 */
const char *propositional_count(Arena *arena, const Formulas *sentences, const Map *atoms);

/* The truth of the sentence in a row of that table. The first atom is the row's highest bit. */
bool propositional_truth(const Formula *sentence, const Map *atoms, uint64_t row);

#endif
