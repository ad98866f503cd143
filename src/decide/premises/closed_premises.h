/* Premises that state parts of a least model. Each is added once. */
#ifndef ENTAIL_DECIDE_PREMISES_CLOSED_PREMISES_H
#define ENTAIL_DECIDE_PREMISES_CLOSED_PREMISES_H

#include "decide/closed_world.h"

typedef struct {
    Arena *arena; /* For the premises. */
    Arena *scratch;
    ClosedWorld world;
    LeastModel *model;
    Premises *premises;
    Map asserted, bounded; /* Atoms, by id. */
    Map assumed; /* The predicates that a joined hypothesis decides: their premises are its own. */
    size_t queries;
} Supply;

Supply supply_new(Arena *arena, Arena *scratch, ClosedWorld world, Premises *premises);

/* The atom must be true. */
void supply_fact(Supply *supply, const Term *atom);

/* Says that the atom holds for no other values of its variables than it does in the least model.
 * Its arguments are names and the variables 0, 1, …, each once. */
void supply_bound(Supply *supply, const Term *atom);

/* Both, for the whole predicate, unless it has more than `most` tuples. */
void supply_whole(Supply *supply, Symbol predicate, size_t most);

/* Brings up to `most` of the theory's names that no premise has into the problem. */
void supply_names(Supply *supply, size_t most);

/* The engines keep constants apart, but must be told so of compound names. */
void supply_differences(Supply *supply);

Relation *supply_solve(Supply *supply, Arena *arena, const Literals *body, const Terms *wanted);

#endif
