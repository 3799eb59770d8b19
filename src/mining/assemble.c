/* Makes a pair of its occurrences. */
#include "mining/assemble.h"

#include "mining/tally.h"

/* A sentence of this many bytes is half as clear as a very short one. */
static const double HALF_CLEAR_LENGTH = 300;

typedef struct {
    const Occurrence *occurrence;
    double clarity;
} Witness;

typedef struct {
    const Witness *all;
    uint32_t count;
} WitnessList;

Assembler assembler_create(void)
{
    return (Assembler){g_array_new(FALSE, FALSE, sizeof(Witness)), TALLY_EMPTY, MAP_OF(uint64_t),
                       g_string_new(NULL)};
}

void assembler_free(Assembler *assembler)
{
    g_array_unref(assembler->witnesses);
    map_free(&assembler->tally);
    map_free(&assembler->counts);
    g_string_free(assembler->places, TRUE);
}

void assembler_add(Assembler *assembler, const Occurrence *occurrence, double trust)
{
    Witness witness = {occurrence, trust / (1 + occurrence->length / HALF_CLEAR_LENGTH)};
    g_array_append_val(assembler->witnesses, witness);
}

static int compare_clarity(const void *first, const void *second)
{
    const Witness *a = first;
    const Witness *b = second;
    if (a->clarity != b->clarity)
        return a->clarity > b->clarity ? -1 : 1;
    return (a->occurrence > b->occurrence) - (a->occurrence < b->occurrence);
}

static void give_commonest_role(Assembler *assembler, WitnessList list, int side, Item *item)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const Phrase *phrase = &list.all[i].occurrence->events[side];
        for (uint32_t k = 0; k < phrase->item_count; k++) {
            if (phrase->items[k].key == item->key)
                tally_add(&assembler->tally, phrase->items[k].role);
        }
    }
    if (assembler->tally.count)
        item->role = tally_take_commonest(&assembler->tally).text;
}

static void list_places(Assembler *assembler, WitnessList list, Pair *pair)
{
    g_string_truncate(assembler->places, 0);
    for (uint32_t i = 0; i < list.count; i++) {
        const Occurrence *at = list.all[i].occurrence;
        place_write(assembler->places, at->place);
        bool added;
        map_insert(&assembler->counts, at->place.document, &added);
        if (added && assembler->counts.count <= MOST_EXCERPTS)
            pair->excerpts[assembler->counts.count - 1] =
                (Excerpt){at->place.document, at->begin, at->begin + at->length};
    }
    pair->places = text_of_buffer(assembler->places);
    pair->documents = assembler->counts.count;
    map_clear(&assembler->counts);
}

/* Takes the largest count out of `counts`; of equals, the one that came first. False if none is
 * left. */
static bool take_commonest(Map *counts, uint64_t *key, uint64_t *count)
{
    uint64_t *largest = NULL;
    for (uint32_t i = 0; i < counts->count; i++) {
        uint64_t *value = map_value_at(counts, i);
        if (*value > (largest ? *largest : 0)) {
            largest = value;
            *key = map_key_at(counts, i);
        }
    }
    if (!largest)
        return false;
    *count = *largest;
    *largest = 0;
    return true;
}

static void list_patterns(Assembler *assembler, WitnessList list, Pair *pair)
{
    for (uint32_t i = 0; i < list.count; i++)
        ++*(uint64_t *)map_insert(&assembler->counts, list.all[i].occurrence->pattern, NULL);
    for (PatternCount *at = pair->patterns; at < pair->patterns + MOST_PATTERNS; at++)
        pair->pattern_count += take_commonest(&assembler->counts, &at->pattern, &at->count);
    map_clear(&assembler->counts);
}

static uint64_t roles_key(const Participant *participant)
{
    return hash_join(hash_text(participant->roles[0]), hash_text(participant->roles[1]));
}

static void list_shared_roles(Assembler *assembler, WitnessList list, Pair *pair)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const Participant *participant = &list.all[i].occurrence->participant;
        if (participant->word.size)
            ++*(uint64_t *)map_insert(&assembler->counts, roles_key(participant), NULL);
    }
    uint64_t key, count;
    while (pair->shared_count < MOST_SHARED_ROLES &&
           take_commonest(&assembler->counts, &key, &count)) {
        SharedRoles *shared = &pair->shared[pair->shared_count++];
        for (uint32_t i = 0; i < list.count; i++) {
            const Participant *participant = &list.all[i].occurrence->participant;
            if (!participant->word.size || roles_key(participant) != key)
                continue;
            shared->roles[0] = participant->roles[0];
            shared->roles[1] = participant->roles[1];
            tally_add(&assembler->tally, participant->word);
        }
        shared->word = tally_take_commonest(&assembler->tally).text;
        shared->count = (uint32_t)count;
    }
    map_clear(&assembler->counts);
}

Pair assembler_finish(Assembler *assembler, Variant *variants, uint32_t variant_count)
{
    g_array_sort(assembler->witnesses, compare_clarity);
    WitnessList list = {(const Witness *)assembler->witnesses->data, assembler->witnesses->len};
    Pair pair = {.count = list.count, .variants = variants, .variant_count = variant_count};
    variants->count = list.count;
    for (int side = 0; side < 2; side++) {
        Phrase *name = &variants->events[side];
        for (uint32_t i = 0; i < name->item_count; i++)
            give_commonest_role(assembler, list, side, &name->items[i]);
    }
    list_places(assembler, list, &pair);
    list_patterns(assembler, list, &pair);
    list_shared_roles(assembler, list, &pair);
    g_array_set_size(assembler->witnesses, 0);
    return pair;
}
