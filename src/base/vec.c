#include "base/vec.h"

void *vec_grow(Arena *arena, void *at, size_t *capacity, size_t wanted, size_t size)
{
    const size_t grown = MAX(wanted, *capacity + *capacity / 2 + 4);
    if (grown > SIZE_MAX / size)
        budget_stop(LIMIT_MEMORY);
    at = arena_resize(arena, at, *capacity * size, grown * size);
    *capacity = grown;
    return at;
}
