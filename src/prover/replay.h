/* Works out again, step by step, how a clause came from its parents. */
#ifndef ENTAIL_PROVER_REPLAY_H
#define ENTAIL_PROVER_REPLAY_H

#include "prover/search.h"

/* The result of a clause's replay, or else of an earlier step of the present one. */
typedef struct {
    Derived *clause;
    uint32_t step;
    const Term **substitution; /* NULL for the identity. */
    uint32_t variables;
} Origin;

typedef struct {
    Rule rule;
    uint32_t input;
    Literals literals;
    VEC(Origin) origins;
} Move;

typedef struct {
    Derived *clause;
    VEC(Move) moves;
    Origin result; /* The last move or, if none was needed, a parent. */
} Replay;

/* Its terms are the search's. */
Replay replay_clause(Arena *arena, Search *search, Derived *clause);

#endif
