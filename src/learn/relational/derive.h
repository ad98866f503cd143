/* Which examples a whole program derives, by its least model. */
#ifndef ENTAIL_LEARN_RELATIONAL_DERIVE_H
#define ENTAIL_LEARN_RELATIONAL_DERIVE_H

#include "eval/least/least.h"
#include "learn/relational/coverage.h"

/* All that holds of a predicate with safe rules, in `arena`. */
Relation *model_extension(Arena *arena, Bank *bank, LeastModel *model, Symbol predicate);

typedef struct {
    const Theory *theory;
    const ProgramRules *rules; /* Beside the told ones. */
    Symbol goal;
    bool recursive; /* Whether to expect that the goal calls itself. */
} GoalProgram;

/* Makes a set for each of `count` lists of the goal's examples. */
void examples_derive(Arena *arena, GoalProgram program, const Examples *lists, size_t count,
                     Word **derived);

#endif
