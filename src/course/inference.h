/* The steps that a written proof may take. A student gives no unifiers, so they are searched for.
 * Clauses count as sets of literals, and an equation equals its mirror image. */
#ifndef ENTAIL_COURSE_INFERENCE_H
#define ENTAIL_COURSE_INFERENCE_H

#include "logic/clause.h"

/* Without repeated literals. */
const Clause *inference_tidy(Arena *arena, const Clause *clause);

/* Whether a substitution turns `general` into just the literals of `line`, which must be tidy. */
bool inference_is_instance(Arena *arena, const Clause *general, const Clause *line);

/* Whether the tidy `line` is an instance of what one step gives. From two parents: resolution with
 * factoring, or paramodulation. From one, when `second` is NULL: factoring, equality resolution,
 * equality factoring, or arithmetic. */
bool inference_follows(Arena *arena, Bank *bank, const Clause *first, const Clause *second,
                       const Clause *line);

/* Each binary resolvent of the two. */
Clauses inference_resolvents(Arena *arena, Bank *bank, const Clause *first, const Clause *second);

/* Reflexivity, symmetry, transitivity, or equals for equals in a function or predicate. */
bool inference_is_equality_axiom(const Clause *line);

#endif
