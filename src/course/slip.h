/* The classic mistakes in putting a sentence into logic. */
#ifndef ENTAIL_COURSE_SLIP_H
#define ENTAIL_COURSE_SLIP_H

#include "decide/compare.h"

typedef enum {
    SLIP_NONE,
    SLIP_AND_UNDER_FORALL,
    SLIP_IMPLIES_UNDER_EXISTS,
    SLIP_QUANTIFIER_ORDER,
    SLIP_CONVERSE,
    SLIP_ARGUMENT_ORDER,
} SlipKind;

typedef struct {
    SlipKind kind;
    bool in_second; /* Otherwise it is the first sentence that has it. */
} Slip;

/* A slip that is the whole difference between the compared sentences: mending it, in one place,
 * provably makes them equivalent. The first sentence is tried first. */
Slip slip_find(Arena *arena, const Theory *theory, const Comparison *comparison);

const char *slip_name(SlipKind kind);

/* What the sentence does, to follow "It". It does not give the right sentence away. */
const char *slip_text(SlipKind kind);

#endif
