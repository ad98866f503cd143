/* Filling the unknown cells of features with what the background entails. */
#ifndef ENTAIL_DECIDE_FEATURES_GAPS_H
#define ENTAIL_DECIDE_FEATURES_GAPS_H

#include "decide/features/feature.h"
#include "decide/monadic/form.h"

typedef struct {
    bool needed;  /* There are unknown cells, and something may follow about them. */
    bool general; /* The monadic form does not tell what. */
    Terms values; /* The attribute's values that may be entailed. */
    size_t feature;
    void *cells; /* The feature's own, to be written. */
} Gaps;

typedef VEC(Gaps) GapsList;

/* `told` is the examples' column for the predicate, or NULL. Sets the first three fields. */
Gaps gaps_find(Arena *scratch, const MonadicForm *form, Symbol predicate, const Column *told);

/* Unwinds if a limit of the whole command is reached. A cell that the provers leave open within
 * their own bounds stays unknown. */
void gaps_fill(Arena *scratch, const MonadicForm *form, const Features *features,
               const GapsList *list);

#endif
