/* A hypothesis of current-best search: goal(x) ⇔ a disjunction of conjunctions. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_DEFINITION_H
#define ENTAIL_LEARN_CURRENT_BEST_DEFINITION_H

#include "learn/attribute/condition.h"

typedef struct {
    Conditions conditions;
    const Formula *formula;
    const Word *sure;     /* The examples that are known to meet every condition. */
    const Word *possible; /* Those not known to fail one. */
} Disjunct;

typedef VEC(const Disjunct *) Definition;

/* Copies the conditions. */
const Disjunct *disjunct_new(Arena *arena, const Features *features, const Conditions *conditions);

const Formula *definition_sentence(Arena *arena, const Features *features,
                                   const Definition *definition);

/* How many conditions it has. */
size_t definition_size(const Definition *definition);

/* Reads ∀x goal(x) ⇔ φ, where φ is made of connectives and conditions on the features. Returns
 * NULL, or else why it cannot. */
const char *definition_read(Arena *arena, const Features *features, const Formula *sentence,
                            Definition *definition);

#endif
