#include "base/cells.h"

void cells_recode(void *to, unsigned to_width, const void *from, unsigned from_width, size_t count,
                  const uint32_t *map)
{
    budget_spend(count / 8);
    if (map && to_width == 1 && from_width == 1) { /* Nearly every column: worth its own loop. */
        for (size_t i = 0; i < count; i++)
            cells_set(to, 1, i, map[cells_get(from, 1, i)]);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = cells_get(from, from_width, i);
        cells_set(to, to_width, i, map ? map[number] : number);
    }
}
