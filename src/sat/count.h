/* Exact model counting: the clauses fall apart into components as variables are decided, and each
 * component is counted once. */
#ifndef ENTAIL_SAT_COUNT_H
#define ENTAIL_SAT_COUNT_H

#include "sat/sat.h"

#include <gmp.h>

/* How many assignments to variables 1 to `variables` satisfy the clauses, each ended by 0. The
 * result is read-only and lives in `arena`. */
mpz_srcptr count_assignments(Arena *arena, const SatLiterals *clauses, int variables);

/* A rank for each variable, from index 1. Deciding the highest first splits the clauses soon, but
 * for those with more literals than this. */
enum { COUNT_LONGEST_RANKED = 100 };
uint32_t *count_ranks(Arena *arena, const SatLiterals *clauses, int variables);

#endif
