#include "decide/bindings.h"

#include <stdlib.h>

static int compare_bindings(const void *left, const void *right, void *width)
{
    const Term *const *a = *(const Term *const *const *)left;
    const Term *const *b = *(const Term *const *const *)right;
    for (uint32_t i = 0; i < *(const uint32_t *)width; i++)
        if (a[i] != b[i])
            return a[i]->id < b[i]->id ? -1 : 1;
    return 0;
}

void bindings_sort(Bindings *bindings, uint32_t width)
{
    if (bindings->count > 0)
        qsort_r(bindings->at, bindings->count, sizeof *bindings->at, compare_bindings, &width);
}
