/* Equations that have nothing to do with the examples, such as Peano's axioms beside a table of
 * mushrooms. They keep the engines busy, and can be left out where that changes no verdict. */
#ifndef ENTAIL_DECIDE_DETACHED_H
#define ENTAIL_DECIDE_DETACHED_H

#include "kb/theory.h"

typedef struct Detached Detached;

/* Worth its cost where many hypotheses will be judged, each by itself. */
const Detached *detached_find(Arena *arena, const Theory *theory);

/* The statements against which to judge a hypothesis: all of the theory's, or fewer. */
const Statements *detached_rest(Arena *arena, const Detached *detached, const Formula *hypothesis);

#endif
