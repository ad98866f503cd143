/* Arrays of unsigned numbers, each as narrow as the greatest allows: 1, 2 or 4 bytes. */
#ifndef ENTAIL_BASE_CELLS_H
#define ENTAIL_BASE_CELLS_H

#include "base/budget.h"

static inline unsigned cells_width(size_t greatest)
{
    return greatest <= UINT8_MAX ? 1 : greatest <= UINT16_MAX ? 2 : 4;
}

static inline uint32_t cells_get(const void *cells, unsigned width, size_t index)
{
    if (width == 1)
        return ((const uint8_t *)cells)[index];
    if (width == 2)
        return ((const uint16_t *)cells)[index];
    return ((const uint32_t *)cells)[index];
}

static inline void cells_set(void *cells, unsigned width, size_t index, uint32_t number)
{
    if (width == 1)
        ((uint8_t *)cells)[index] = number;
    else if (width == 2)
        ((uint16_t *)cells)[index] = number;
    else
        ((uint32_t *)cells)[index] = number;
}

/* Writes map[n] for each of `count` numbers n, or n itself if `map` is NULL. */
void cells_recode(void *to, unsigned to_width, const void *from, unsigned from_width, size_t count,
                  const uint32_t *map);

#endif
