/* A hypothesis of current-best search: goal(x) ⇔ a disjunction of conjunctions. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_DEFINITION_H
#define ENTAIL_LEARN_CURRENT_BEST_DEFINITION_H

#include "learn/attribute/condition.h"

typedef struct {
    Conditions conditions;
    const Formula *formula;
    uint64_t tested; /* From conditions_digest. */
    /* It cannot be weakened to cover an example that does not meet these, without letting in a
     * negative one of the first `guarded` rows. There is room for one a condition. */
    Conditions guards;
    size_t guarded;
    size_t version; /* Of the tallies that last counted it; 0 if it is not counted. */
} Disjunct;

typedef VEC(Disjunct *) Definition;

/* A bit for each feature that is tested; many features share them. */
uint64_t conditions_digest(const Features *features, const Conditions *conditions);

/* Copies the conditions. */
Disjunct *disjunct_new(Arena *arena, const Features *features, const Conditions *conditions);

/* Replaces what `copy` held. It must always grow in the same arena. */
void definition_copy(Arena *arena, Definition *copy, const Definition *definition);

const Formula *definition_sentence(Arena *arena, const Features *features,
                                   const Definition *definition);

/* How many conditions it has. */
size_t definition_size(const Definition *definition);

/* Reads ∀x goal(x) ⇔ φ, where φ is made of connectives and conditions on the features. Returns
 * NULL, or else why it cannot. */
const char *definition_read(Arena *arena, const Features *features, const Formula *sentence,
                            Definition *definition);

#endif
