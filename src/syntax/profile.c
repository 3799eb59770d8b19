/* Works out and keeps what one model makes of each dictionary entry. */
#include "syntax/profile.h"

#include "base/hash.h"

const WordProfile *profiles_add(Profiles *profiles, const Entry *entry)
{
    if (entry->id >= profiles->capacity) {
        uint32_t capacity = 2 * entry->id + 256;
        profiles->by_entry = g_renew(WordProfile, profiles->by_entry, capacity);
        memset(profiles->by_entry + profiles->capacity, 0,
               (capacity - profiles->capacity) * sizeof(WordProfile));
        profiles->capacity = capacity;
    }
    WordProfile *profile = &profiles->by_entry[entry->id];
    profile->likeness = entry_likeness(entry);
    profile->topic = entry->pos == POS_PARTICLE && text_equal(entry->lemma, TEXT("は"));
    profile->known = true;
    return profile;
}

static RowList list_rows(const FeatureIndex *vocabulary, const Entry *entry, FeaturePlace place)
{
    RowList list = {0};
    uint32_t keys[MOST_TRAITS];
    uint32_t count = entry_features(entry, place, keys);
    for (uint32_t i = 0; i < count; i++) {
        list.rows[list.count] = vocabulary_row(vocabulary, keys[i]);
        list.count += list.rows[list.count] != ROW_NONE;
    }
    return list;
}

static const void *keep_rows(Arena *arena, const Matrix *table, const RowList *list)
{
    if (table->values)
        return memcpy(ARENA_NEW(arena, RowList, 1), list, sizeof *list);
    int16_t *sum = arena_alloc_line(arena, table->columns * sizeof *sum);
    matrix_sum_codes(table, list->rows, list->count, sum);
    return sum;
}

const void *profiles_place(Profiles *profiles, const Entry *entry, FeaturePlace place)
{
    const Network *network = profiles->network;
    bool chunker = place == PLACE_CHUNKER;
    RowList list = list_rows(chunker ? &network->chunk_vocabulary : &network->bunsetsu_vocabulary,
                             entry, place);
    uint64_t key = hash_join(place, hash_text((Text){(const char *)&list, sizeof list}));
    const void **kept = map_insert(&profiles->by_rows, key, NULL);
    if (!*kept)
        *kept = keep_rows(&profiles->arena,
                          &network->matrices[chunker ? CHUNK_FEATURES : BUNSETSU_FEATURES], &list);
    profiles->by_entry[entry->id].places[place] = *kept;
    return *kept;
}

void profiles_free(Profiles *profiles)
{
    g_free(profiles->by_entry);
    map_free(&profiles->by_rows);
    arena_free(&profiles->arena);
}
