/* The models of a theory together with one sentence: how many there are, and the smallest. */
#ifndef ENTAIL_DECIDE_COUNTING_H
#define ENTAIL_DECIDE_COUNTING_H

#include "decide/satisfy.h"

/* The truth table of a propositional theory and sentence. */
typedef struct {
    Map atoms;          /* From id to term, the theory's first. */
    Formulas knowledge; /* The theory's sentences. */
} Valuations;

/* False unless both are propositional. */
bool valuations_open(Arena *arena, const Theory *theory, const Formula *sentence,
                     Valuations *valuations);

/* The number of rows where the theory holds, and `sentence` too unless it is NULL, in decimal.
 * NULL if a limit was reached. */
const char *valuations_count(Arena *arena, const Valuations *valuations, const Formula *sentence,
                             Limit *limit);

/* The first atom is the row's highest bit. */
bool valuations_truth(const Valuations *valuations, const Formula *formula, uint64_t row);

/* Whether the theory and the sentence have a model with exactly `size` objects beside the numbers.
 * An unsatisfiable answer has no proof. */
Solution model_of_size(Arena *arena, const Theory *theory, const Formula *sentence, size_t size);

/* A smallest model of the theory and the sentence, which must be satisfiable, if a short search
 * finds one that is worth reading; else NULL. */
const Model *model_smallest(Arena *arena, const Theory *theory, const Formula *sentence);

#endif
