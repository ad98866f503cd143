/* The models of a theory together with one sentence: how many there are, and the smallest. */
#ifndef ENTAIL_DECIDE_CENSUS_H
#define ENTAIL_DECIDE_CENSUS_H

#include "decide/satisfy.h"

/* The truth table of a propositional theory and sentence. */
typedef struct {
    Map atoms;          /* From id to term, the theory's first. */
    Formulas knowledge; /* The theory's sentences. */
} Census;

/* False unless both are propositional. */
bool census_open(Arena *arena, const Theory *theory, const Formula *sentence, Census *census);

/* The number of rows where the theory holds, and `sentence` too unless it is NULL, in decimal.
 * NULL if a limit was reached. */
const char *census_count(Arena *arena, const Census *census, const Formula *sentence, Limit *limit);

/* The first atom is the row's highest bit. */
bool census_truth(const Census *census, const Formula *formula, uint64_t row);

/* Whether the theory and the sentence have a model with exactly `size` objects beside the numbers.
 * An unsatisfiable answer has no proof. */
Solution census_of_size(Arena *arena, const Theory *theory, const Formula *sentence, size_t size);

/* A smallest model of the theory and the sentence, which must be satisfiable, if a short search
 * finds one that is worth reading; else NULL. */
const Model *census_smallest(Arena *arena, const Theory *theory, const Formula *sentence);

#endif
