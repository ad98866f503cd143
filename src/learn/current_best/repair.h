/* The generalisations and specialisations that make a definition fit one more example. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_REPAIR_H
#define ENTAIL_LEARN_CURRENT_BEST_REPAIR_H

#include "learn/current_best/tallies.h"

typedef enum {
    EDIT_DROP_CONDITION,
    EDIT_WIDEN, /* Moves a threshold, or climbs a taxonomy. */
    EDIT_ADD_DISJUNCT,
    EDIT_DROP_DISJUNCT,
    EDIT_ADD_CONJUNCT, /* With several conditions, their disjunction: the disjunct is split. */
} EditKind;

/* `made` takes the place of `old`. */
typedef struct Edit {
    EditKind kind;
    const Disjunct *old; /* Or NULL. */
    Conditions changed;  /* Those that are dropped, widened or added. */
    Conjunctions made;
    const struct Edit *next; /* A false positive may need one for each of several disjuncts. */
} Edit;

typedef struct {
    Edit edit;
    size_t covered; /* The positive examples so far that a new disjunct covers. */
    size_t number;
} Repair;

typedef VEC(Repair) Repairs;

/* The tallied definition must entail the class of every row before `row`. After each repair it
 * entails that of `row` too. The smallest come first: by the conditions changed, then by the size
 * of the result, then by `covered`, then in the order of the features.
 *
 * If no two of these rows are indiscernible, a positive example always has a repair, and so does a
 * negative one if disjuncts may be split. */
Repairs repairs_open(Arena *arena, const Tallies *tallies, size_t row, bool split);

Definition repair_apply(Arena *arena, const Features *features, const Definition *definition,
                        const Repair *repair);

#endif
