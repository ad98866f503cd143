#include "base/hash.h"

#include <string.h>

uint64_t hash_bytes(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | bytes[size - 1];
    return hash_mix(hash_mix(hash, word), 0);
}

static void place(HashTable *table, HashSlot slot)
{
    uint32_t at = slot.hash & table->mask;
    while (table->slots[at].entry)
        at = (at + 1) & table->mask;
    table->slots[at] = slot;
}

static size_t capacity_of(const HashTable *table)
{
    return table->slots ? (size_t)table->mask + 1 : 0;
}

void hash_reserve(Arena *arena, HashTable *table, size_t count)
{
    size_t capacity = capacity_of(table);
    if (count * 3 <= capacity * 2)
        return;
    if (count > UINT32_MAX / 4)
        budget_stop(LIMIT_MEMORY);
    for (capacity = 16; count * 3 > capacity * 2;)
        capacity *= 2;
    /* Cleared by writing: a fresh page that is read first faults twice. */
    HashTable grown = {arena_alloc(arena, capacity * sizeof(HashSlot)), capacity - 1, table->count};
    memset(grown.slots, 0, capacity * sizeof(HashSlot));
    for (size_t i = 0; table->slots && i <= table->mask; i++)
        if (table->slots[i].entry)
            place(&grown, table->slots[i]);
    hash_release(arena, table);
    *table = grown;
}

void hash_insert(Arena *arena, HashTable *table, uint64_t hash, uint32_t index)
{
    assert(index < UINT32_MAX);
    hash_reserve(arena, table, (size_t)table->count + 1);
    place(table, (HashSlot){(uint32_t)hash, index + 1});
    table->count++;
}

void hash_release(Arena *arena, HashTable *table)
{
    arena_release(arena, table->slots, capacity_of(table) * sizeof(HashSlot));
    *table = (HashTable){0};
}

uint64_t *map_at(Arena *arena, Map *map, uint64_t key)
{
    uint64_t *value = map_find(map, key);
    if (value)
        return value;
    vec_reserve(arena, &map->entries, map->entries.count + 1);
    hash_insert(arena, &map->table, hash_mix(0, key), map->entries.count);
    vec_push(arena, &map->entries, (MapEntry){key, 0});
    return &vec_last(&map->entries).value;
}

bool map_add(Arena *arena, Map *map, uint64_t key)
{
    const size_t before = map->entries.count;
    map_at(arena, map, key);
    return map->entries.count > before;
}

void *map_record(Arena *arena, Map *map, uint64_t key, size_t size)
{
    void *record = map_pointer(map, key);
    if (!record) {
        record = arena_array(arena, 1, size);
        *map_at(arena, map, key) = (uintptr_t)record;
    }
    return record;
}
