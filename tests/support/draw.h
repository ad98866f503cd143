/* Seeded random terms and clauses over a small signature. */
#ifndef ENTAIL_TESTS_SUPPORT_DRAW_H
#define ENTAIL_TESTS_SUPPORT_DRAW_H

#include "logic/clause.h"
#include "support/fixture.h"

typedef struct {
    Arena *arena;
    Bank *bank;
    uint64_t seed;
    uint32_t variables; /* How many may occur. */
    uint32_t equations; /* Out of 4 literals. */
} Draw;

/* Over the constants A, B and C, F(x), G(x) and H(x, y). */
const Term *draw_term(Draw *draw, uint32_t depth);

/* Over P(x), Q(x), R(x, y) and equality. */
Literal draw_literal(Draw *draw, uint32_t depth);
const Clause *draw_clause(Draw *draw, uint32_t length, uint32_t depth);

#endif
