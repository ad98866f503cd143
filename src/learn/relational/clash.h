/* Examples that contradict each other, whatever rules are made of some relations. */
#ifndef ENTAIL_LEARN_RELATIONAL_CLASH_H
#define ENTAIL_LEARN_RELATIONAL_CLASH_H

#include "learn/relational/task.h"

typedef VEC(const Relation *) ExampleEvidence;

/* A positive and a negative example, by the theory's numbers. */
typedef struct {
    bool found;
    size_t positive, negative;
} Clash;

/* Looks for two examples whose arguments stand in just the same facts. No rule tells them apart,
 * even with negation, equality, comparison or recursion. It takes a pass over the facts and one
 * over the examples. */
Clash clash_find(Arena *scratch, const Bank *bank, const ExampleEvidence *evidence,
                 const Examples *positives, const Examples *negatives);

/* The same for the relations of the task's language. */
Clash clash_in_task(Arena *scratch, const RuleTask *task);

#endif
