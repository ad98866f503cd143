/* One open-addressing table, which finds items that the caller keeps by their index, and a map
 * of integers built on it. Zeroed, both are empty. */
#ifndef ENTAIL_BASE_HASH_H
#define ENTAIL_BASE_HASH_H

#include "base/vec.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15) + UINT64_C(0x632be59bd9b4e019);
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(const void *data, size_t size);

typedef struct {
    uint32_t hash, entry; /* `entry` is the index plus one; 0 marks a free slot. */
} HashSlot;

typedef struct {
    HashSlot *slots;
    uint32_t mask, count;
} HashTable;

typedef struct {
    uint32_t hash, slot, index;
} HashProbe;

/* for (HashProbe probe = hash_probe(hash); hash_next(table, &probe);)
 *     if (same(items[probe.index], wanted)) ... */
static inline HashProbe hash_probe(uint64_t hash)
{
    return (HashProbe){(uint32_t)hash, (uint32_t)hash, 0};
}

static inline bool hash_next(const HashTable *table, HashProbe *probe)
{
    if (!table->slots)
        return false;
    for (;;) {
        const HashSlot slot = table->slots[probe->slot++ & table->mask];
        if (!slot.entry)
            return false;
        if (slot.hash == probe->hash) {
            probe->index = slot.entry - 1;
            return true;
        }
    }
}

/* Does not look for an equal item. If it unwinds, the table is unchanged. */
void hash_insert(Arena *arena, HashTable *table, uint64_t hash, uint32_t index);
void hash_reserve(Arena *arena, HashTable *table, size_t count);
void hash_release(Arena *arena, HashTable *table);

typedef struct {
    uint64_t key, value;
} MapEntry;

typedef struct {
    HashTable table;
    VEC(MapEntry) entries; /* In the order of insertion. */
} Map;

/* The place of the key's value, or NULL. Places move when the map grows. */
static inline uint64_t *map_find(const Map *map, uint64_t key)
{
    for (HashProbe probe = hash_probe(hash_mix(0, key)); hash_next(&map->table, &probe);)
        if (map->entries.at[probe.index].key == key)
            return &map->entries.at[probe.index].value;
    return NULL;
}

/* As map_find, but adds a missing key with the value 0. */
uint64_t *map_at(Arena *arena, Map *map, uint64_t key);

/* For a map whose values are pointers: the key's, or NULL. */
static inline void *map_pointer(const Map *map, uint64_t key)
{
    const uint64_t *value = map_find(map, key);
    return value ? (void *)(uintptr_t)*value : NULL; // NOLINT(performance-no-int-to-ptr)
}

/* The record that the key points to; a zeroed one of this size is made if there is none. */
void *map_record(Arena *arena, Map *map, uint64_t key, size_t size);

/* For a map used as a set: whether the key is new. */
bool map_add(Arena *arena, Map *map, uint64_t key);

#endif
