/* Growing arrays. A zeroed vector is empty; it must always grow in the same arena. */
#ifndef ENTAIL_BASE_VEC_H
#define ENTAIL_BASE_VEC_H

#include "base/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a declared name.
#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Points `item` at each element in turn. The vector must not grow meanwhile. */
#define vec_each(item, vec)                                                                        \
    for (__typeof__(*(vec)->at) *item = (vec)->at; item && item < (vec)->at + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

typedef VEC(uint32_t) Indexes;
typedef VEC(const char *) Strings;

void *vec_grow(Arena *arena, void *at, size_t *capacity, size_t wanted, size_t size);

#define vec_reserve(arena, vec, wanted)                                                            \
    ((wanted) > (vec)->capacity ? (void)((vec)->at = vec_grow(arena, (vec)->at, &(vec)->capacity,  \
                                                              wanted, sizeof *(vec)->at))          \
                                : (void)0)

/* The value is computed first, so computing it may grow the vector or unwind. */
#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->at) pushed_ = __VA_ARGS__;                                              \
        vec_reserve(arena, vec, (vec)->count + 1);                                                 \
        (vec)->at[(vec)->count++] = pushed_;                                                       \
    } while (0)

#define vec_pop(vec) ((vec)->at[--(vec)->count])
#define vec_last(vec) ((vec)->at[(vec)->count - 1])

#define vec_release(arena, vec)                                                                    \
    (arena_release(arena, (vec)->at, (vec)->capacity * sizeof *(vec)->at), (vec)->at = NULL,       \
     (vec)->count = (vec)->capacity = 0)

#endif
