/* Satisfiability with arithmetic.
 *
 * CaDiCaL assigns the atoms of the ground clauses. In each round the theories of equality and of
 * numbers look at the assignment, and add the lemmas that it breaks. If there are none, the other
 * clauses are instantiated: by matching, and from the counterexamples to a candidate model. */
#ifndef ENTAIL_ARITHMETIC_SOLVER_H
#define ENTAIL_ARITHMETIC_SOLVER_H

#include "logic/model/model.h"
#include "logic/proof.h"

typedef struct Solver Solver;

typedef enum { SOLVER_PAUSED, SOLVER_REFUTED, SOLVER_SATISFIED, SOLVER_STUCK } SolverResult;

/* Whether the clauses have arithmetic that it can reason with. */
bool solver_applies(const Bank *bank, const ClauseSet *clauses);

/* The evidence lives with `bank`, which gains terms. */
Solver *solver_new(Arena *arena, Bank *bank, const ClauseSet *clauses);

/* One that looks only for models: it unfolds definitions, and guesses the factors of products. NULL
 * if there are neither. That it is refuted shows nothing. */
Solver *solver_for_models(Arena *arena, Bank *bank, const ClauseSet *clauses);

/* Once such a one is refuted: a solver for the clauses as given, but with only those ground clauses
 * whose premises the refutation used. A proof is then mostly near. */
Solver *solver_for_core(Arena *arena, Bank *bank, Solver *refuted);

/* Works for about `steps`. After a limit has unwound it, it cannot go on. */
SolverResult solver_run(Solver *solver, uint64_t steps);

const Proof *solver_proof(Solver *solver);
/* The numeral that the ground term last had in the search, which is only a guess; or NULL. */
const Term *solver_value(Solver *solver, const Term *term);

const Model *solver_model(const Solver *solver);

#endif
