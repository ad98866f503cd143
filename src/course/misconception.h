/* The classic mistakes in putting a sentence into logic. */
#ifndef ENTAIL_COURSE_MISCONCEPTION_H
#define ENTAIL_COURSE_MISCONCEPTION_H

#include "decide/compare.h"

typedef enum {
    MISCONCEPTION_NONE,
    MISCONCEPTION_AND_UNDER_FORALL,
    MISCONCEPTION_IMPLIES_UNDER_EXISTS,
    MISCONCEPTION_QUANTIFIER_ORDER,
    MISCONCEPTION_CONVERSE,
    MISCONCEPTION_ARGUMENT_ORDER,
} MisconceptionKind;

typedef struct {
    MisconceptionKind kind;
    bool in_second; /* Otherwise it is the first sentence that has it. */
} Misconception;

/* A misconception that is the whole difference between the compared sentences: correcting it, in
 * one place, provably makes them equivalent. The first sentence is tried first. */
Misconception misconception_find(Arena *arena, const Theory *theory, const Comparison *comparison);

const char *misconception_name(MisconceptionKind kind);

/* What the sentence does, to follow "It". It does not give the right sentence away. */
const char *misconception_text(MisconceptionKind kind);

#endif
