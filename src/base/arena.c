#include "base/arena.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* Small objects are cut from chunks. Under ASan each is a block of its own, so it is guarded. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { SMALL_LIMIT = 0 };
#else
enum { SMALL_LIMIT = 512 };
#endif
enum { GRAIN = 8, FIRST_CHUNK = 2048, HUGE_PAGE = 2 << 20, RESERVE = 12 << 20 };

typedef struct Link {
    struct Link *previous, *next;
} Link;

typedef struct Cleanup {
    struct Cleanup *next;
    void (*run)(void *resource);
    void *resource;
} Cleanup;

struct Arena {
    Link siblings; /* First, so that a link in `children` is its arena. */
    Link children, blocks;
    Budget *budget;
    size_t charged, chunk_size, room;
    char *cursor;
    Cleanup *cleanups;
    Cleanup *spare; /* Lets arena_defer record a resource before it allocates. */
    Cleanup first_cleanup;
    void *released[SMALL_LIMIT / GRAIN + 1];
};

static void link_init(Link *ring)
{
    ring->previous = ring->next = ring;
}

static void link_insert(Link *ring, Link *link)
{
    *link = (Link){ring, ring->next};
    link->next->previous = ring->next = link;
}

static void link_remove(Link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

static void refund(Arena *arena, size_t size)
{
    assert(size <= arena->charged);
    arena->charged -= size;
    arena->budget->memory -= size;
}

bool memory_is_available(size_t size)
{
    void *probe = mmap(NULL, size + RESERVE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return probe != MAP_FAILED && munmap(probe, size + RESERVE) == 0;
}

void arena_charge(Arena *arena, size_t size)
{
    Budget *budget = arena->budget;
    if (size > SIZE_MAX / 4)
        budget_stop(LIMIT_MEMORY);
    arena->charged += size;
    const size_t total = atomic_fetch_add(&budget->memory, size) + size;
    if (!budget->memory_limit)
        return;
    const bool has_grown = !budget->probed || total > budget->probed + HUGE_PAGE / 2;
    if (total > budget->memory_limit || (has_grown && !memory_is_available(size))) {
        refund(arena, size);
        budget_stop(LIMIT_MEMORY);
    }
    if (has_grown || total < budget->probed / 2)
        budget->probed = total;
}

Arena *arena_root(Budget *budget)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        return NULL;
    link_init(&arena->siblings);
    link_init(&arena->children);
    link_init(&arena->blocks);
    arena->budget = budget;
    arena->chunk_size = FIRST_CHUNK;
    arena->spare = &arena->first_cleanup;
    return arena;
}

Arena *arena_new(Arena *parent)
{
    Arena *arena = arena_root(parent->budget);
    if (!arena)
        budget_stop(LIMIT_MEMORY);
    link_insert(&parent->children, &arena->siblings);
    return arena;
}

void arena_move(Arena *arena, Arena *parent)
{
    assert(arena != parent && arena->budget == parent->budget);
    link_remove(&arena->siblings);
    link_insert(&parent->children, &arena->siblings);
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (Link *child = arena->children.next, *next; child != &arena->children; child = next) {
        next = child->next;
        arena_free((Arena *)child);
    }
    for (const Cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->run(cleanup->resource);
    for (Link *block = arena->blocks.next, *next; block != &arena->blocks; block = next) {
        next = block->next;
        free(block);
    }
    refund(arena, arena->charged);
    link_remove(&arena->siblings);
    free(arena);
}

Budget *arena_budget(const Arena *arena)
{
    return arena->budget;
}

/* Huge pages are much cheaper to touch for the first time, to reach at random and to give back.
 * The advice covers every page of the block, so that realloc can still move it as one mapping. */
static void prefer_huge_pages(void *memory, size_t size)
{
    if (size < HUGE_PAGE)
        return;
    const size_t before = (uintptr_t)memory % (size_t)getpagesize();
    madvise((char *)memory - before, before + size, MADV_HUGEPAGE);
}

static void *block_new(Arena *arena, size_t size, bool cleared)
{
    arena_charge(arena, size);
    Link *block = cleared ? calloc(1, sizeof *block + size) : malloc(sizeof *block + size);
    if (!block) {
        refund(arena, size);
        budget_stop(LIMIT_MEMORY);
    }
    prefer_huge_pages(block, sizeof *block + size);
    link_insert(&arena->blocks, block);
    return block + 1;
}

static size_t grains(size_t size)
{
    return size ? (size + GRAIN - 1) / GRAIN : 1;
}

static bool is_small(size_t size)
{
    return size + 1 <= SMALL_LIMIT && size != SIZE_MAX;
}

/* An arena that has grown large goes on in whole huge pages. */
static void chunk_new(Arena *arena)
{
    if (arena->chunk_size < HUGE_PAGE / 2) {
        arena->cursor = block_new(arena, arena->chunk_size, false);
        arena->room = arena->chunk_size;
        arena->chunk_size *= 2;
        return;
    }
    arena_charge(arena, HUGE_PAGE);
    Link *block = aligned_alloc(HUGE_PAGE, HUGE_PAGE);
    if (!block) {
        refund(arena, HUGE_PAGE);
        budget_stop(LIMIT_MEMORY);
    }
    prefer_huge_pages(block, HUGE_PAGE);
    link_insert(&arena->blocks, block);
    arena->cursor = (char *)(block + 1);
    arena->room = HUGE_PAGE - sizeof *block;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (!is_small(size))
        return block_new(arena, size, false);
    void **released = &arena->released[grains(size)];
    void *memory = *released;
    if (memory) {
        memcpy(released, memory, sizeof *released);
        return memory;
    }
    size = grains(size) * GRAIN;
    if (size > arena->room)
        chunk_new(arena);
    memory = arena->cursor;
    arena->cursor += size;
    arena->room -= size;
    return memory;
}

void *arena_array(Arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        budget_stop(LIMIT_MEMORY);
    if (!is_small(total))
        return block_new(arena, total, true);
    return memset(arena_alloc(arena, total), 0, total);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_release(Arena *arena, void *memory, size_t size)
{
    if (!memory)
        return;
    if (is_small(size)) {
        void **released = &arena->released[grains(size)];
        memcpy(memory, released, sizeof *released);
        *released = memory;
        return;
    }
    Link *block = (Link *)memory - 1;
    link_remove(block);
    free(block);
    refund(arena, size);
}

static void *block_grow(Arena *arena, Link *block, size_t size, size_t new_size)
{
    arena_charge(arena, new_size - size);
    link_remove(block);
    Link *grown = realloc(block, sizeof *block + new_size);
    link_insert(&arena->blocks, grown ? grown : block);
    if (!grown) {
        refund(arena, new_size - size);
        budget_stop(LIMIT_MEMORY);
    }
    prefer_huge_pages(grown, sizeof *grown + new_size);
    return grown + 1;
}

void *arena_resize(Arena *arena, void *memory, size_t size, size_t new_size)
{
    if (memory && !is_small(size) && new_size >= size)
        return block_grow(arena, (Link *)memory - 1, size, new_size);
    void *moved = arena_alloc(arena, new_size);
    if (memory)
        memcpy(moved, memory, MIN(size, new_size));
    arena_release(arena, memory, size);
    return moved;
}

void arena_defer(Arena *arena, void (*cleanup)(void *resource), void *resource)
{
    Cleanup *record = arena->spare;
    if (!record) { /* An earlier call ran out of memory. */
        cleanup(resource);
        budget_stop(LIMIT_MEMORY);
    }
    *record = (Cleanup){arena->cleanups, cleanup, resource};
    arena->cleanups = record;
    arena->spare = NULL;
    arena->spare = NEW(arena, Cleanup);
}
