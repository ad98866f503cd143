/* Current-best-hypothesis search: one definition, repaired for each example that it gets wrong.
 *
 * At a dead end, where no single condition repairs it, the search goes back to the latest choice
 * that has a repair left. That can take exponential time, so after a number of backtracks it
 * returns to the dead end and splits the disjuncts at fault, which always succeeds. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_SEARCH_H
#define ENTAIL_LEARN_CURRENT_BEST_SEARCH_H

#include "decide/judgement.h"
#include "learn/current_best/repair.h"

typedef enum {
    MOVE_FORWARD,  /* The smallest repair. */
    MOVE_DEAD_END, /* There is none. */
    MOVE_BACK,     /* The next repair at an earlier choice. */
    MOVE_SPLIT,    /* Back at the furthest dead end. */
} Move;

typedef struct {
    Move move;
    size_t row;
    Outcome outcome;
    const Definition *before, *after;
    const Repairs *open;
    size_t taken; /* Unless it is a dead end. */
} SearchStep;

typedef struct {
    const Features *features; /* No two of their examples may be indiscernible. */
    Definition start;         /* Its disjuncts serve one search. */
    size_t patience;          /* Backtracks for one dead end. */
    void (*observe)(const SearchStep *step, void *context);
    void *context;
} CurrentBest;

/* A definition that entails every classification. */
Definition current_best_search(Arena *arena, const CurrentBest *task);

#endif
