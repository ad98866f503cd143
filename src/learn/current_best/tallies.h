/* The current definition, with how many of its disjuncts cover each example. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_TALLIES_H
#define ENTAIL_LEARN_CURRENT_BEST_TALLIES_H

#include "learn/current_best/definition.h"

typedef struct {
    Arena *arena;
    const Features *features;
    Definition definition;
    uint32_t *sure;     /* Those whose every condition it is known to meet. */
    uint32_t *possible; /* Those of which it is not known to fail one. */
    Word *rows;
    size_t version;
} Tallies;

/* Of the empty concept. */
Tallies tallies_new(Arena *arena, const Features *features);

/* Moves on to a copy of another definition. Only the disjuncts that come or go are evaluated. */
void tallies_set(Tallies *tallies, const Definition *definition);

#endif
