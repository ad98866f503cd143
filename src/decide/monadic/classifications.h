/* The examples' classifications, as conditions on their objects. */
#ifndef ENTAIL_DECIDE_MONADIC_CLASSIFICATIONS_H
#define ENTAIL_DECIDE_MONADIC_CLASSIFICATIONS_H

#include "decide/judgement.h"
#include "decide/monadic/form.h"

/* A condition, and the examples of which it is asked. */
typedef struct {
    Wire condition;
    Word *examples;
} Claim;

typedef VEC(Claim) Claims;

/* What the classifications that count say. */
typedef struct {
    Arena *arena;
    const HypothesisCheck *check;
    MonadicForm *form;
    size_t size, words;
    Word *positive, *negative;
    Claims goals;  /* Each goal, with its examples. */
    Claims joint;  /* An example's classification with the earlier ones of its object. */
    Word *ignored; /* The examples of other goals, or NULL. */
} Classifications;

Classifications classifications_gather(Arena *arena, const HypothesisCheck *check,
                                       MonadicForm *form);

#endif
