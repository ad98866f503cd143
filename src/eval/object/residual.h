/* What is left of a large circuit once one member's known cells are put in. Few cells are unknown,
 * so that is small, and far quicker to solve than the whole. */
#ifndef ENTAIL_EVAL_OBJECT_RESIDUAL_H
#define ENTAIL_EVAL_OBJECT_RESIDUAL_H

#include "eval/object/coverage.h"

/* Whether each member can make all of `wires` true. The wires are in the cone's numbering. */
void residual_possible(Arena *scratch, const Coverage *coverage, Cone cone, const Indexes *wires,
                       const Indexes *members, Possibility *possible);

#endif
