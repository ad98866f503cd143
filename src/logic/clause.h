/* Clauses: disjunctions of literals whose variables are universal. */
#ifndef ENTAIL_LOGIC_CLAUSE_H
#define ENTAIL_LOGIC_CLAUSE_H

#include "logic/formula.h"

typedef struct {
    uint32_t count;
    uint32_t variables;       /* One more than the greatest variable in it. */
    const char *const *names; /* What the user called each variable; NULL, or any entry NULL. */
    Literal literals[];
} Clause;

typedef VEC(const Clause *) Clauses;

Clause *clause_new(Arena *arena, const Literal *literals, size_t count);

bool clause_contains(const Clause *clause, const Term *part);

/* The clause as a closed sentence. */
const Formula *clause_formula(Arena *arena, Bank *bank, const Clause *clause);

#endif
