/* What one model makes of each dictionary entry. Features are hashed, looked up and summed when an
 * entry first takes a place; from then on a word costs the networks one vector. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "syntax/features.h"
#include "syntax/network.h"

typedef struct {
    uint16_t count;
    uint16_t rows[MOST_TRAITS + 1]; /* training may add ROW_ROUGH */
} RowList;

/* One fills a cache line. */
typedef struct {
    /* With stored weights, the sum of the rows' codes; while they are trained, a RowList. */
    const void *places[PLACE_COUNT];
    Likeness likeness;
    bool topic; /* は */
    bool known;
} WordProfile;

typedef struct {
    const Network *network;
    WordProfile *by_entry;
    uint32_t capacity;
    Map by_rows; /* most rare words have the same few features, and share a vector */
    Arena arena;
} Profiles;

#define PROFILES_OF(model) ((Profiles){.network = (model), .by_rows = MAP_OF(void *)})

const WordProfile *profiles_add(Profiles *profiles, const Entry *entry);
const void *profiles_place(Profiles *profiles, const Entry *entry, FeaturePlace place);
void profiles_free(Profiles *profiles);

/* The profile lasts until the next call; what it points to lasts. */
static inline const WordProfile *profile_of(Profiles *profiles, const Entry *entry)
{
    bool known = entry->id < profiles->capacity && profiles->by_entry[entry->id].known;
    return known ? &profiles->by_entry[entry->id] : profiles_add(profiles, entry);
}

static inline const void *placed(Profiles *profiles, const Entry *entry, FeaturePlace place)
{
    const void *found = profile_of(profiles, entry)->places[place];
    return found ? found : profiles_place(profiles, entry, place);
}
