/* Finds the literals that may unify with a given one, by its most telling ground part. */
#ifndef ENTAIL_DECIDE_CHAIN_INDEX_H
#define ENTAIL_DECIDE_CHAIN_INDEX_H

#include "logic/formula.h"

/* Zeroed, it is empty. */
typedef struct {
    Map lists;
    bool lacks_wholes; /* Its owner knows which item a ground literal is. */
} LiteralIndex;

/* Items must be added in ascending order. */
void literal_index_add(Arena *arena, LiteralIndex *index, Literal literal, uint32_t item);

/* Valid until the index grows. */
typedef struct {
    Indexes same, open;
} Unifiables;

Unifiables literal_index_find(const LiteralIndex *index, Literal literal);

/* For an index that lacks wholes. `same` has the items that are the literal, if that is ground. */
Unifiables literal_index_find_with(const LiteralIndex *index, Literal literal, Indexes same);

/* In ascending order. */
bool unifiables_next(Unifiables *found, uint32_t *item);

#endif
