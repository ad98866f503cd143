/* A clause as a set of literals, in which an equation equals its mirror image. */
#ifndef ENTAIL_COURSE_LITERALS_H
#define ENTAIL_COURSE_LITERALS_H

#include "logic/clause.h"

/* The searches over a clause recurse once for each literal. */
enum { LITERALS_LIMIT = 2000 };

static inline bool literal_is_equation(Literal literal, bool positive)
{
    return literal.atom->symbol == SYMBOL_EQUAL && literal.positive == positive;
}

/* Without repeated literals. */
const Clause *literals_tidy(Arena *arena, const Clause *clause);

/* Whether a substitution turns `general` into just the literals of `line`, which must be tidy. */
bool literals_are_instance(Arena *arena, const Clause *general, const Clause *line);

/* Reflexivity, symmetry, transitivity, or equals for equals in a function or predicate. */
bool literals_are_equality_axiom(const Clause *line);

#endif
