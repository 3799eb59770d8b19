/* Which compound nouns hold which words. */
#include "query/subject/compounds.h"

#include "base/hash.h"

enum {
    SHORTEST_LOANWORD = 3, /* characters */
    SHORTEST_PART = 2,     /* the 足 of 不足 is no foot */
    LONGEST_PART = 10,
    START_SLOTS = 1 << 17,
};

typedef enum {
    SCRIPT_OTHER,
    SCRIPT_KATAKANA,
    SCRIPT_LATIN,
} CompoundScript;

static CompoundScript script_at(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    if ((character >= U'ァ' && character <= U'ヶ') || character == U'ー')
        return SCRIPT_KATAKANA;
    return g_ascii_isalpha(*at) ? SCRIPT_LATIN : SCRIPT_OTHER;
}

bool compound_run_continues(Text compound, size_t at)
{
    if (!at || at >= compound.size)
        return false;
    CompoundScript script = script_at(compound.data + at);
    return script != SCRIPT_OTHER && script == script_at(g_utf8_prev_char(compound.data + at));
}

/* Whether the run that is cut at `at` goes on for no characters that way, or for a word's worth. */
static bool leaves_a_word(Text compound, size_t at, bool forward)
{
    int length = 0;
    for (; length < SHORTEST_LOANWORD && compound_run_continues(compound, at); length++) {
        const char *here = compound.data + at;
        at = (size_t)((forward ? g_utf8_next_char(here) : g_utf8_prev_char(here)) - compound.data);
    }
    return length == 0 || length == SHORTEST_LOANWORD;
}

bool compound_may_hold(Text compound, Text word)
{
    size_t begin = (size_t)(word.data - compound.data);
    size_t end = begin + word.size;
    bool cuts = compound_run_continues(compound, begin) || compound_run_continues(compound, end);
    return !cuts || (g_utf8_strlen(word.data, (gssize)word.size) >= SHORTEST_LOANWORD &&
                     leaves_a_word(compound, begin, false) && leaves_a_word(compound, end, true));
}

typedef struct {
    uint32_t family;
    uint32_t noun;
} Membership;

typedef struct {
    Family *families;
    uint32_t family_count;
    Map by_text; /* a family's number, by the hash of its noun */
    /* By their first two characters, the length of the longest such noun; it spares most lookups.
     */
    uint8_t starts[START_SLOTS];
    GArray *memberships;
} FamilyCensus;

static size_t start_slot(const char *first, const char *after_second)
{
    size_t slot = 0;
    while (first < after_second)
        slot = slot * 67 + (guchar)*first++;
    return slot % START_SLOTS;
}

static void add_member(FamilyCensus *census, uint32_t family, uint32_t noun)
{
    census->families[family].count++;
    g_array_append_val(census->memberships, ((Membership){family, noun}));
}

static void add_family(FamilyCensus *census, const StoredTerm *term, uint32_t noun)
{
    uint32_t family = census->family_count++;
    census->families[family] = (Family){term};
    add_member(census, family, noun);
    Text text = term->text;
    long length = g_utf8_strlen(text.data, (gssize)text.size);
    if (length < SHORTEST_PART || length > LONGEST_PART)
        return;
    size_t slot = start_slot(text.data, g_utf8_offset_to_pointer(text.data, 2));
    census->starts[slot] = (uint8_t)MAX(census->starts[slot], length);
    *(uint32_t *)map_insert(&census->by_text, hash_text(text), NULL) = family;
}

static void join_families(FamilyCensus *census, Text text, uint32_t noun)
{
    const char *limit = text.data + text.size;
    for (const char *begin = text.data; g_utf8_next_char(begin) < limit;
         begin = g_utf8_next_char(begin)) {
        const char *end = g_utf8_next_char(begin);
        int longest = census->starts[start_slot(begin, g_utf8_next_char(end))];
        for (int length = SHORTEST_PART; length <= longest && end < limit; length++) {
            end = g_utf8_next_char(end);
            Text part = {begin, (size_t)(end - begin)};
            const uint32_t *family = map_find(&census->by_text, hash_text(part));
            if (family && part.size < text.size && compound_may_hold(text, part))
                add_member(census, *family, noun);
        }
    }
}

static bool is_present(const StoredTerm *term, const DocumentSet *documents)
{
    ByteReader in = {term->postings};
    for (Posting posting = 0; posting_read(&in, &posting);) {
        if (document_set_has(documents, posting_document(posting)))
            return true;
    }
    return false;
}

static bool is_sound(Text text)
{
    return text.size && g_utf8_validate_len(text.data, text.size, NULL);
}

/* Bearing by side, since there may be a million and a list would miss the cache at each. */
static void lay_out(FamilyCensus *census, const StoredTerm *nouns, const bool *present,
                    Arena *arena)
{
    uint32_t *absent = ARENA_NEW0(arena, uint32_t, census->family_count);
    for (uint32_t i = 0; i < census->family_count; i++)
        census->families[i].postings = ARENA_NEW(arena, Text, census->families[i].count);
    for (guint i = 0; i < census->memberships->len; i++) {
        Membership member = g_array_index(census->memberships, Membership, i);
        Family *family = &census->families[member.family];
        uint32_t at =
            present[member.noun] ? family->present++ : family->count - ++absent[member.family];
        family->postings[at] = nouns[member.noun].postings;
    }
}

Family *compounds_gather(const GArray *nouns, const DocumentSet *documents, Arena *arena,
                         uint32_t *count)
{
    const StoredTerm *all = (const StoredTerm *)nouns->data;
    g_autofree FamilyCensus *census = g_new0(FamilyCensus, 1);
    census->families = ARENA_NEW(arena, Family, nouns->len);
    census->by_text = MAP_OF(uint32_t);
    census->memberships = g_array_new(FALSE, FALSE, sizeof(Membership));
    bool *present = ARENA_NEW(arena, bool, nouns->len);
    for (guint i = 0; i < nouns->len; i++) {
        present[i] = is_present(&all[i], documents);
        if (present[i] && all[i].documents > 1 && is_sound(all[i].text))
            add_family(census, &all[i], i);
    }
    for (guint i = 0; i < nouns->len; i++) {
        if (is_sound(all[i].text))
            join_families(census, all[i].text, i);
    }
    lay_out(census, all, present, arena);
    map_free(&census->by_text);
    g_array_unref(census->memberships);
    *count = census->family_count;
    return census->families;
}
