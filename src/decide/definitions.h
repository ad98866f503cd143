/* The predicates that sentences of the form ∀x̄ P(x̄) ⇔ φ define, and that can be eliminated: any
 * model of the other sentences, with φ put in for P, becomes one of the definitions too once P is
 * given its meaning. */
#ifndef ENTAIL_DECIDE_DEFINITIONS_H
#define ENTAIL_DECIDE_DEFINITIONS_H

#include "decide/question.h"

typedef struct {
    const Formula *sentence, *body;
    const Term *head;
} Definition;

typedef struct {
    Map by_predicate, by_sentence; /* To Definition. */
    bool quantified;               /* Some body is. */
} Definitions;

/* Those of the background and of the question's hypotheses. Left out are predicates that have facts
 * or a declaration, ones that would unfold into too much, and recursive ones, unless nothing needs
 * them and they have a fixed point. */
Definitions definitions_find(Arena *arena, const Theory *theory, const Question *question);

/* Whether one of the predicates occurs in the formula. */
bool definitions_occur(const Definitions *definitions, const Formula *formula);

/* Whether the formula has no constant, number or comparison. */
bool names_nothing(const Formula *formula);

#endif
