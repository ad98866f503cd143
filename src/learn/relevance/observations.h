/* The examples of a goal as relevance-based learning sees them. The goal may have a value, as in
 * Conductance(x, c): its first argument is the object. */
#ifndef ENTAIL_LEARN_RELEVANCE_OBSERVATIONS_H
#define ENTAIL_LEARN_RELEVANCE_OBSERVATIONS_H

#include "decide/features/determined.h"
#include "learn/attribute/rows.h"

/* Examples of which none of `one` is of the same class as any of `other`. */
typedef struct {
    Rows one, other;
} Contrast;

typedef VEC(Contrast) Contrasts;

typedef struct {
    const Theory *theory;
    Symbol goal;
    const Features *features;
    FeatureList candidates; /* The features, without the goal if that is an attribute. */
    Contrasts contrasts;    /* Any two examples of unlike class face each other in one. */
} Observations;

/* Besides the usual features, it takes as an attribute each binary predicate that is told with
 * one value for an object at most. NULL after an error, as for features_new. */
const Observations *observations_new(Arena *arena, const Theory *theory, Symbol goal,
                                     const Strings *use, Diagnostics *errors);

/* With just these features. */
const Observations *observations_of(Arena *arena, const Features *features);

/* What an example says of its object, said of the variable 0. */
Literal observation_class(const Observations *observations, size_t row);

/* Visits the ground literals that facts, background and descriptions assert outright. */
typedef void ToldVisitor(Literal literal, Span span, void *context);
void told_each(Arena *scratch, const Theory *theory, ToldVisitor *visit, void *context);

#endif
