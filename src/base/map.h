/* A table from 64-bit hashes to values of one size, kept side by side in order of arrival.
 * GHashTable would cost an allocation for each key and each value, on paths that see millions. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    size_t value_size;
    uint32_t count;
    uint32_t mask;
    uint32_t *slots; /* a position plus one, below some bits of its key; 0 is free */
    char *entries;   /* each a key, then its value */
} Map;

#define MAP_OF(Type) ((Map){.value_size = (sizeof(Type) + 7) / 8 * 8})

/* The key and value that arrived in place `position`, which is below `count`. */
static inline uint64_t map_key_at(const Map *map, uint32_t position)
{
    return *(const uint64_t *)(map->entries + position * (sizeof(uint64_t) + map->value_size));
}

static inline void *map_value_at(const Map *map, uint32_t position)
{
    return map->entries + position * (sizeof(uint64_t) + map->value_size) + sizeof(uint64_t);
}

/* Starts loading the place where a search for `key` begins. */
void map_prefetch(const Map *map, uint64_t key);

/* NULL if absent. Pointers to values last until the next insertion. */
void *map_find(const Map *map, uint64_t key);

/* The value of `key`, zeroed if it is new. `added` may be NULL. */
void *map_insert(Map *map, uint64_t key, bool *added);

/* Empties the map, in time that follows what it held rather than what it once grew to. */
void map_clear(Map *map);
void map_free(Map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Map, map_free)
