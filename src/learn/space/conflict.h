/* Why a version space collapsed: a smallest set of examples that no hypothesis fits. */
#ifndef ENTAIL_LEARN_SPACE_CONFLICT_H
#define ENTAIL_LEARN_SPACE_CONFLICT_H

#include "learn/space/space.h"

typedef struct {
    Indexes rows;     /* Ascending. None if a limit came before any conflict was found. */
    bool irreducible; /* Without any one of them, some hypothesis fits. */
    bool smallest;    /* No conflict has fewer. */
} Conflict;

/* For an empty space of all rows. Finding the smallest is as hard as set cover, so that search
 * gets only `steps`. Limits do not unwind it. */
Conflict conflict_find(Arena *arena, const Space *space, uint64_t steps);

#endif
