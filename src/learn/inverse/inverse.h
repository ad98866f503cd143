/* Learning by inverse resolution: from an example, proofs are run backwards to rules that would
 * have given it. */
#ifndef ENTAIL_LEARN_INVERSE_INVERSE_H
#define ENTAIL_LEARN_INVERSE_INVERSE_H

#include "learn/inverse/operators.h"
#include "learn/relational/clash.h"

typedef struct {
    Arena *arena;
    const Theory *theory;
    Symbol goal;
    RuleOptions options; /* Settled, and with `max_clauses` set. */
    Diagnostics *errors;

    /* The best so far, in `arena`, and whole even if the search is unwound. */
    Clauses rules;
    Inversions steps;   /* That led to them, and to rules that they made needless. */
    Clash clash;        /* Without noise, this ends the search before it begins. */
    Symbols predicates; /* Those that the search for a clash looked at. */
} Inverse;

/* A Job whose context is an Inverse. It records an error if `use` names nothing that it knows. */
void inverse_search(Arena *scratch, void *context);

#endif
