/* What the search for generalisations and that for specialisations share. */
#ifndef ENTAIL_LEARN_CURRENT_BEST_MENDER_H
#define ENTAIL_LEARN_CURRENT_BEST_MENDER_H

#include "learn/current_best/repair.h"

/* Its sets are of the rows seen, `row` included. */
typedef struct {
    Arena *arena;
    const Features *features;
    size_t row, seen, words;
    Word *positive, *negative;
    Word *spare;
} Mender;

static inline bool mender_is_empty(const Mender *mender, const Word *rows)
{
    return bitset_next(rows, mender->seen, 0) == mender->seen;
}

static inline bool code_is_number(const Feature *feature, uint32_t code)
{
    return feature_is_numeric(feature) && code != feature->absent;
}

/* The rows that are known to give the condition this truth. */
Word *mender_rows(const Mender *mender, const Condition *condition, bool truth);

/* Appends conditions that hold at a code. For any other code, one of them fails. */
void mender_list_conditions(const Mender *mender, const Feature *feature, uint32_t code,
                            Conditions *list);

Edit mender_edit(const Mender *mender, EditKind kind, const Disjunct *old, Conditions changed,
                 Conditions made);
void mender_offer(const Mender *mender, Repairs *repairs, Edit edit, size_t covered);
Repairs repairs_sorted(Repairs repairs);

/* generalise.c and specialise.c. Each gives the smallest first. */
Repairs mender_generalise(const Mender *mender, const Definition *definition);
Repairs mender_specialise(const Mender *mender, const Tallies *tallies, bool split);

#endif
