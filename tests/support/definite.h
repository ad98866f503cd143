/* Seeded random definite clauses, as text. */
#ifndef ENTAIL_TESTS_SUPPORT_DEFINITE_H
#define ENTAIL_TESTS_SUPPORT_DEFINITE_H

#include "support/fixture.h"

/* An atom of P(x), Q(x), R(x, y) or S(x, y), over A, B, C and the first `variables` of x, y, z.
 * With `functions`, some arguments are inside F. */
const char *definite_atom(Arena *arena, uint64_t *seed, uint32_t variables, bool functions);

/* Rules and general facts, one a line. */
const char *definite_rules(Arena *arena, uint64_t *seed, uint32_t count, bool functions);

/* Ground atoms, joined by ∧. */
const char *definite_facts(Arena *arena, uint64_t *seed, uint32_t count, bool functions);

#endif
