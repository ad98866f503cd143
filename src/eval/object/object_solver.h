/* Conditions on one object as a SAT instance, asked again for each member with its known tests. */
#ifndef ENTAIL_EVAL_OBJECT_OBJECT_SOLVER_H
#define ENTAIL_EVAL_OBJECT_OBJECT_SOLVER_H

#include "eval/object/coverage.h"

typedef struct ObjectSolver ObjectSolver;

/* The cone is of the abstraction's circuit, and the wires below are in its numbering. */
ObjectSolver *object_solver_new(Arena *arena, const Coverage *coverage, Cone cone);

/* Makes a wire hold in every answer. All demands come before the first question. */
void object_solver_demand(ObjectSolver *solver, Wire wire);

/* Gives the test at a gate a truth wherever the member's cells do not, until it is made unknown. */
void object_solver_suppose(ObjectSolver *solver, uint32_t gate, Truth truth);

/* Whether the member's unknown properties can be such that the wire holds too. A joint test counts
 * as independent of all others. */
bool object_solver_allows(ObjectSolver *solver, uint32_t member, Wire wire);

#endif
