/* The component of the background that shares no predicate with the examples. */
#ifndef ENTAIL_DECIDE_MONADIC_COMPONENT_H
#define ENTAIL_DECIDE_MONADIC_COMPONENT_H

#include "kb/theory.h"

/* Starts from the `relational` background statements, which are in the theory's order, and takes
 * all that are linked to them by shared predicates. Returns them with the declarations, and adds
 * their predicates to `predicates`. NULL if that reaches the examples, or if they might bound or
 * merge the objects. */
const Theory *component_separate(Arena *arena, const Theory *theory, const Statements *relational,
                                 Map *predicates);

/* Whether a background statement is among those that have these predicates. */
bool component_holds(const Map *predicates, const Statement *statement);
bool component_touches(const Map *predicates, const Formula *sentence);

#endif
