/* The rules that follow from a determination and one example each, and their proofs. */
#ifndef ENTAIL_LEARN_RELEVANCE_INSTANCES_H
#define ENTAIL_LEARN_RELEVANCE_INSTANCES_H

#include "learn/relevance/observations.h"
#include "logic/proof.h"

typedef struct {
    const Formula *rule;
    size_t example;
    Premise determination;
    bool from_cells; /* Then it is sure to follow, and by the same steps as the others like it. */
} Instance;

typedef struct {
    VEC(Instance) list;
    HashTable index;
} Instances;

/* The meaning of `features ≻ goal`, and how that is written. */
Premise determination_premise(Arena *arena, const Observations *observations,
                              const FeatureList *features);

Premise premise_of_determination(const Statement *statement);

/* Adds ∀objects body ⇒ head as the rule of `instance`, unless it is there. */
void instances_add(Arena *arena, Instances *instances, Instance instance, const Literals *body,
                   Literal head, const Terms *objects, const char *const *names);

/* Adds a rule for each example whose cells in these features all have values. */
void instances_from_cells(Arena *arena, const Observations *observations,
                          const FeatureList *features, Premise determination, Instances *instances);

/* For a told determination of any form: the engine is asked what holds on its left side. */
void instances_from_answers(Arena *arena, const Theory *theory, Symbol goal,
                            const Statement *statement, Instances *instances);

/* A checked proof that the rule follows from the determination, the theory and its example's
 * classification; NULL if it does not. */
const Proof *instance_prove(Arena *arena, const Theory *theory, const Instance *instance,
                            bool for_reading);

#endif
