/* How two sentences, or two hypotheses, stand to each other given a theory. */
#ifndef ENTAIL_DECIDE_COMPARE_H
#define ENTAIL_DECIDE_COMPARE_H

#include "decide/satisfy.h"

typedef enum {
    STRENGTH_EQUIVALENT,
    STRENGTH_STRONGER, /* The first entails the second; a hypothesis is more specific. */
    STRENGTH_WEAKER,
    STRENGTH_INCOMPARABLE,
    STRENGTH_UNKNOWN,
} Strength;

/* Whether one can be true while the other is false. */
typedef struct {
    Status status;
    const Model *model;  /* Of that, or NULL; a smallest one where that was quick to find. */
    const char *example; /* Instead, for a closed goal: an atom that only the one covers. */
} Surplus;

typedef struct {
    Strength strength;
    Surplus only[2]; /* Either may be satisfiable even if the strength is unknown. */
    const Formula
        *sentences[2]; /* What was compared; for hypotheses, that each covers `subject`. */
    Terms subject;     /* Constants for an arbitrary example. */
    bool inconsistent; /* They are equivalent only because the theory has no model. */
    Limit limit;       /* If unknown. */
} Comparison;

/* Never unwinds but for a fault or for memory. */
Comparison compare_sentences(Arena *arena, const Theory *theory, const Formula *first,
                             const Formula *second);

/* Compares what the hypotheses make `goal` hold of, without the examples' descriptions. */
Comparison compare_hypotheses(Arena *arena, const Theory *theory, Symbol goal,
                              const Hypothesis *first, const Hypothesis *second);

/* Sets the strength from `only`. */
void compare_conclude(Comparison *comparison);

const char *strength_name(Strength strength, bool of_hypotheses);

#endif
