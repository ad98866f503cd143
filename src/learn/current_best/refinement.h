/* What the search for generalisations and that for specialisations share. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_REFINEMENT_H
#define ENTAIL_LEARN_CURRENT_BEST_REFINEMENT_H

#include "learn/current_best/repair.h"

/* Its sets are of the rows seen, `row` included. */
typedef struct {
    Arena *arena;
    const Features *features;
    size_t row, seen, words;
    Word *positive, *negative;
    Word *spare;
} Refiner;

static inline bool refiner_is_empty(const Refiner *refiner, const Word *rows)
{
    return bitset_next(rows, refiner->seen, 0) == refiner->seen;
}

static inline bool code_is_number(const Feature *feature, uint32_t code)
{
    return feature_is_numeric(feature) && code != feature->absent;
}

/* The rows that are known to give the condition this truth. */
Word *refiner_rows(const Refiner *refiner, const Condition *condition, bool truth);

/* Appends conditions that hold at a code. For any other code, one of them fails. */
void refiner_list_conditions(const Refiner *refiner, const Feature *feature, uint32_t code,
                             Conditions *list);

Edit refiner_edit(const Refiner *refiner, EditKind kind, const Disjunct *old, Conditions changed,
                  Conditions made);
void refiner_offer(const Refiner *refiner, Repairs *repairs, Edit edit, size_t covered);
Repairs repairs_sorted(Repairs repairs);

/* generalise.c and specialise.c. Each gives the smallest first. */
Repairs refiner_generalise(const Refiner *refiner, const Definition *definition);
Repairs refiner_specialise(const Refiner *refiner, const Tallies *tallies, bool split);

#endif
