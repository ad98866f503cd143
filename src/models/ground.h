/* Many questions about one function-free clause set, on one incremental SAT instance. Clauses
 * are instantiated over the constants only where a candidate model breaks them. */
#ifndef ENTAIL_MODELS_GROUND_H
#define ENTAIL_MODELS_GROUND_H

#include "logic/model.h"
#include "logic/proof.h"

typedef struct Ground Ground;

/* NULL if the clauses are outside the fragment that this decides. `atoms` are the ground atoms
 * that later calls will mention; their constants join the domain. */
Ground *ground_new(Arena *arena, Bank *bank, const ClauseSet *clauses, const Terms *atoms);

/* Whether the clauses can hold with all of `assumed`, and with at least one of `wanted` unless
 * that is NULL. It tries for a model in which many of `wanted` hold. Unknown only where
 * arithmetic is in the way; limits unwind. */
Status ground_solve(Ground *ground, const Literals *assumed, const Literals *wanted);

/* After a satisfiable answer. */
bool ground_holds(const Ground *ground, const Term *atom);
const Model *ground_model(Arena *arena, const Ground *ground);

/* After an unsatisfiable answer with nothing assumed or wanted. */
const Proof *ground_refutation(Arena *arena, Ground *ground);

#endif
