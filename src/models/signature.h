/* What a model of a clause set must interpret, and the numbers that it lists. */
#ifndef ENTAIL_MODELS_SIGNATURE_H
#define ENTAIL_MODELS_SIGNATURE_H

#include "logic/clausify/clausify.h"
#include "logic/model/model.h"

typedef struct {
    Indexes symbols; /* Constants, functions and predicates; no numbers or built-in predicates. */
    Map uses;        /* Has a key for each of them, and for each listed number. */
    /* The numbers mentioned, a few between and beyond them, and then the gaps. It is empty
     * unless something mentions a number or a comparison. */
    VEC(Extent) extents;
    Terms candidates; /* The listed numbers worth trying for an unknown one. */
} Signature;

/* `atoms` may be NULL. */
Signature signature_of(Arena *arena, Bank *bank, const ClauseSet *clauses, const Terms *atoms);

/* Whether it is a constant that differs from every number and every other such constant. */
bool signature_is_unique(const Bank *bank, const Problem *problem, Symbol symbol);

#endif
