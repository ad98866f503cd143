/* Memory with a lifetime. Arenas form a tree, and freeing one frees those below it. Allocation
 * charges the budget and never returns NULL: it unwinds with LIMIT_MEMORY instead. An arena is
 * used by one thread at a time. */
#ifndef ENTAIL_BASE_ARENA_H
#define ENTAIL_BASE_ARENA_H

#include "base/budget.h"

/* The root of a tree, or NULL if there is no memory. `budget` must outlive it. */
Arena *arena_root(Budget *budget);
Arena *arena_new(Arena *parent);
void arena_free(Arena *arena);

/* Makes `arena` live as long as `parent`, which has the same budget. Never fails. */
void arena_move(Arena *arena, Arena *parent);
Budget *arena_budget(const Arena *arena);

/* Memory is aligned to 8 bytes. Only arena_array clears it. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);

/* `size` is the one that `memory` was allocated with. Released memory is used again. */
void *arena_resize(Arena *arena, void *memory, size_t size, size_t new_size);
void arena_release(Arena *arena, void *memory, size_t size);

/* Calls `cleanup` when the arena is freed, latest first. The resource is not lost even if this
 * call unwinds. */
void arena_defer(Arena *arena, void (*cleanup)(void *resource), void *resource);

/* Charges memory that a foreign library is about to allocate, until the arena is freed. */
void arena_charge(Arena *arena, size_t size);

/* Whether the system, under a limit such as `ulimit -v`, would give this much and keep a reserve
 * for what cannot fail cleanly: GMP and the stack. arena_charge asks as the charges grow
 * under a memory limit; what is then left serves to report the failure. */
bool memory_is_available(size_t size);

#define NEW(arena, type) ((type *)arena_array(arena, 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

#endif
