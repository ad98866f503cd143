/* Partial evaluation: what is left of a sentence once all that is known has been put in. */
#ifndef ENTAIL_DECIDE_MONADIC_PARTIAL_H
#define ENTAIL_DECIDE_MONADIC_PARTIAL_H

#include "kb/theory.h"

typedef struct PartialEvaluator PartialEvaluator;

/* It knows arithmetic and which names differ. The rest comes from two functions, whose own data may
 * follow it in a larger structure. */
struct PartialEvaluator {
    Arena *arena;
    const Theory *theory;
    /* What is left of a part, or NULL to have it taken apart. */
    const Formula *(*settle)(PartialEvaluator *evaluator, const Formula *part);
    /* For an attribute's atom: the value that its first argument has, or NULL. */
    const Term *(*value_of)(PartialEvaluator *evaluator, const Term *atom);
    const Term **values; /* Of the variables; NULL where one has none. */
    uint32_t variables;

    /* This variable, unless it is NULL, is an example's object, whose name is made only if needed.
     */
    const Term *subject;
    size_t example;

    /* Closed predicates are read from the least model, and no atom may stay open unless `settle`
     * leaves it so. */
    bool strict;
    bool spoiled;     /* See route_is_spoiled. */
    Literals grounds; /* Unless strict: the facts behind a result that is ⊤ or ⊥. */
    Map extensions;
};

/* NULL only if it is strict. */
const Formula *partial_evaluate(PartialEvaluator *evaluator, const Formula *formula);

/* With the values that the variables have, and computed. */
const Term *partial_instance(PartialEvaluator *evaluator, const Term *term);

#endif
