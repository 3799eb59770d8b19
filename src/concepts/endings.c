/* Lists the sides of a corpus by the words that they end in. */
#include "concepts/endings.h"

#include "base/hash.h"

typedef struct {
    Endings *endings;
    Map by_key;      /* the number of a gist, plus one */
    uint32_t *known; /* the same, by the number of a text in the sheet at hand */
} Lister;

static uint64_t ending_key(const Gist *gist)
{
    GistWord head = gist_head(gist);
    uint64_t key = hash_join(head.term, head.use);
    return head.use == USE_OCCASION && gist->count > 1
               ? hash_join(key, hash_join(gist->words[gist->count - 2].term,
                                          gist->words[gist->count - 2].use))
               : key;
}

static uint32_t ending_of(Lister *lister, const Tale *tale, uint32_t text)
{
    if (!lister->known[text]) {
        const Gist *gist = tale_gist(tale, text);
        uint32_t *number = map_insert(&lister->by_key, ending_key(gist), NULL);
        if (!*number) {
            g_ptr_array_add(lister->endings->gists, (Gist *)gist);
            *number = lister->endings->gists->len;
        }
        lister->known[text] = *number;
    }
    return lister->known[text] - 1;
}

/* In 異音が発生する it is the thing that tells what happens. */
static uint32_t side_ending(Lister *lister, const Tale *tale, const SheetSide *side)
{
    uint32_t ending = ending_of(lister, tale, side->state);
    bool is_empty = gist_is_empty(lister->endings->gists->pdata[ending]);
    return is_empty && !tale_lacks(tale, side->thing) ? ending_of(lister, tale, side->thing)
                                                      : ending;
}

static void list_sheet(Lister *lister, Stories *stories, const HeldSheet *held)
{
    lister->known = g_new0(uint32_t, held->sheet.text_count + 1);
    GArray *listed = lister->endings->sides;
    for (uint32_t story = 0; story < held->sheet.story_count; story++) {
        Tale tale = {stories, held, held->sheet.stories[story]};
        for (uint32_t i = 0; i < tale.story.side_count; i++) {
            if (!side_is_real(&tale.story.sides[i]))
                continue;
            EndedSide side = {{held->first_document + story, i},
                              side_ending(lister, &tale, &tale.story.sides[i])};
            g_array_append_val(listed, side);
        }
    }
    g_free(lister->known);
}

Endings *stories_endings(Stories *stories)
{
    if (stories->endings)
        return stories->endings;
    stories->endings = g_new(Endings, 1);
    *stories->endings = (Endings){
        g_array_sized_new(FALSE, FALSE, sizeof(EndedSide), stories->side_count), g_ptr_array_new()};
    Lister lister = {stories->endings, MAP_OF(uint32_t)};
    for (uint32_t i = 0; i < stories->sheets->len; i++)
        list_sheet(&lister, stories, &g_array_index(stories->sheets, HeldSheet, i));
    map_free(&lister.by_key);
    return stories->endings;
}

void endings_destroy(Endings *endings)
{
    g_array_unref(endings->sides);
    g_ptr_array_unref(endings->gists);
    g_free(endings);
}

uint32_t term_bits(const Gist *gist, uint32_t count)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
        bits |= 1U << hash_join(gist->words[i].term, 0) % 32;
    return bits;
}
