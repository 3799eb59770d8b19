/* A table from 64-bit hashes to values, with linear probing at a load of at most one half. */
#include "base/map.h"

#include <string.h>

#include "base/prefetch.h"

enum {
    FEWEST_SLOTS = 32,
};

static uint32_t scatter(uint64_t key)
{
    return (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32);
}

/* The bits that the position leaves free tell most other keys apart without a look at the entry. */
static uint32_t slot_for(const Map *map, uint64_t key, uint32_t position)
{
    return (scatter(key) & ~map->mask) | (position + 1);
}

static uint32_t position_in(const Map *map, uint32_t slot)
{
    return (slot & map->mask) - 1;
}

static inline uint32_t *find_slot(const Map *map, uint64_t key)
{
    uint32_t hash = scatter(key);
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &map->slots[at & map->mask];
        if (!*slot ||
            ((*slot ^ hash) <= map->mask && map_key_at(map, position_in(map, *slot)) == key))
            return slot;
    }
}

static void resize(Map *map, size_t slot_count)
{
    g_free(map->slots);
    map->slots = g_new0(uint32_t, slot_count);
    map->mask = (uint32_t)(slot_count - 1);
    map->entries = g_realloc_n(map->entries, slot_count / 2, sizeof(uint64_t) + map->value_size);
    for (uint32_t i = 0; i < map->count; i++)
        *find_slot(map, map_key_at(map, i)) = slot_for(map, map_key_at(map, i), i);
}

void map_prefetch(const Map *map, uint64_t key)
{
    if (map->slots)
        prefetch_line(&map->slots[scatter(key) & map->mask]);
}

void *map_find(const Map *map, uint64_t key)
{
    uint32_t slot = map->count ? *find_slot(map, key) : 0;
    return slot ? map_value_at(map, position_in(map, slot)) : NULL;
}

void *map_insert(Map *map, uint64_t key, bool *added)
{
    if (!map->slots)
        resize(map, FEWEST_SLOTS);
    else if (map->count > map->mask / 2)
        resize(map, ((size_t)map->mask + 1) * 2);
    uint32_t *slot = find_slot(map, key);
    if (added)
        *added = !*slot;
    if (*slot)
        return map_value_at(map, position_in(map, *slot));
    char *value = map_value_at(map, map->count);
    memcpy(value - sizeof key, &key, sizeof key);
    *slot = slot_for(map, key, map->count++);
    return memset(value, 0, map->value_size);
}

void map_clear(Map *map)
{
    if (map->mask / 64 > map->count + FEWEST_SLOTS)
        map_free(map);
    else if (map->count)
        memset(map->slots, 0, ((size_t)map->mask + 1) * sizeof *map->slots);
    map->count = 0;
}

void map_free(Map *map)
{
    g_free(map->slots);
    g_free(map->entries);
    *map = (Map){.value_size = map->value_size};
}
