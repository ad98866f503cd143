#include "learn/smallest/ranking.h"

#include <stdlib.h>

static int compare(const void *one, const void *other)
{
    const Ranked *a = one, *b = other;
    return a->key != b->key ? (a->key < b->key) - (a->key > b->key)
                            : (a->number > b->number) - (a->number < b->number);
}

void ranking_sort(const Ranking *ranking)
{
    budget_spend(8 * ranking->count);
    if (ranking->count > 1)
        qsort(ranking->at, ranking->count, sizeof(Ranked), compare);
}
