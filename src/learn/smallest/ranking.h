/* Numbered things in the order of a figure. */
#ifndef ENTAIL_LEARN_SMALLEST_RANKING_H
#define ENTAIL_LEARN_SMALLEST_RANKING_H

#include "base/vec.h"

typedef struct {
    float key;
    uint32_t number;
} Ranked;

typedef VEC(Ranked) Ranking;

/* Puts the greatest key first, and among equal ones the least number. */
void ranking_sort(const Ranking *ranking);

#endif
