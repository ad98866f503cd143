/* The object to ask about next: the one whose class, whichever it is, rules out most. */
#ifndef ENTAIL_LEARN_SPACE_HALVING_H
#define ENTAIL_LEARN_SPACE_HALVING_H

#include "learn/space/space.h"

typedef struct {
    /* One named place on each axis that has any; NULL if none was found on which members differ. */
    const Range *object;
    mpz_srcptr covering; /* How many members cover it. */
    bool best;           /* No object divides them more evenly. */
} Halving;

/* For a space that is not empty. Limits, `steps` among them, do not unwind it. */
Halving halving_find(Arena *arena, Space *space, uint64_t steps);

#endif
