/* What a theory yields by chaining from its facts, as a theory in which every predicate is closed.
 * An open predicate's negation is a predicate of its own there, so its least model holds only what
 * the theory entails. */
#ifndef ENTAIL_LEARN_INVERSE_HORN_H
#define ENTAIL_LEARN_INVERSE_HORN_H

#include "kb/theory.h"
#include "learn/inverse/operators.h"

typedef struct {
    const Theory *theory; /* The original, if the goal is closed. */
    Map denied;           /* From each negation's predicate to the original one. */
    /* The theory may entail more of an object than the view derives: it says something that is no
     * literal about names, such as an equation, a rule or a compound term. */
    bool partial;
} HornView;

HornView horn_view(Arena *arena, const Theory *theory, Symbol goal);

/* The original predicate behind one of the view's. */
Symbol horn_predicate(const HornView *view, Symbol predicate);

/* A rule of the view in the original's terms. */
const Clause *horn_restore(TermStore store, const HornView *view, const Clause *rule);

#endif
