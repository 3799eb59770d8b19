/* Finds the sides that tell a typed event. */
#include <stdlib.h>

#include "base/characters.h"
#include "concepts/endings.h"
#include "concepts/rules.h"
#include "concepts/tally.h"

enum {
    MOST_PATTERNS = 256,
    MOST_NEAR = 6,
    /* A typed word is taken for a thing when sides have it as theirs so many times as often. */
    THING_ODDS = 5,
};

static const float NEAR_LIKENESS = 0.7F;
static const float KIN_LIKENESS = 0.5F; /* of two words of one family */

/* In rising order of likeness. */
typedef enum {
    FIT_UNKNOWN,
    FIT_NONE,
    FIT_NEAR,
    FIT_SAME
} Fit;

typedef struct {
    GArray *spots;
    Map wordings;
} Findings;

typedef struct {
    Stories *stories;
    const Codebook *codebook;
    Thesaurus thesaurus;
    GArray *patterns;  /* Gist */
    GByteArray *nouns; /* by the number of a thing's saying, the Fit of its last word */
    Findings events;
    Findings things;
    Map near;
} Search;

static void add_pattern(Search *search, const Gist *pattern)
{
    for (uint32_t i = 0; i < search->patterns->len; i++) {
        if (gist_key(&g_array_index(search->patterns, Gist, i)) == gist_key(pattern))
            return;
    }
    if (pattern->count && search->patterns->len < MOST_PATTERNS)
        g_array_append_val(search->patterns, *pattern);
}

/* Adds the other wordings that a rule gives for a pattern, or for a part of it. */
static void add_rewordings(Search *search, Gist pattern, const CodebookRule *rule)
{
    bool whole = rule->edit.kind == EDIT_MERGE && !rule->edit.scope.size;
    if (!whole && rule->edit.kind != EDIT_SAME)
        return;
    uint32_t count = rule->edit.item_count;
    for (uint32_t from = 0; from <= count; from++) {
        const Gist *part = from < count ? &rule->items[from] : &rule->name;
        int at = whole && gist_key(part) != gist_key(&pattern) ? -1 : gist_find(&pattern, part);
        for (uint32_t to = 0; at >= 0 && to <= count; to++) {
            Gist reworded = pattern;
            gist_replace(&reworded, (uint32_t)at, part,
                         to < count ? &rule->items[to] : &rule->name);
            add_pattern(search, &reworded);
        }
    }
}

static void read_patterns(Search *search, Text typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed.size ? typed.data : "", (gssize)typed.size);
    g_autofree char *narrow = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) alternatives = g_regex_split_simple("\\||・(?=\\p{Han})", narrow, 0, 0);
    for (char **each = alternatives; *each; each++) {
        Gist pattern = gist_of(TEXT(""), trim_blanks(text_of(*each)));
        add_pattern(search, &pattern);
    }
    for (uint32_t i = 0; search->codebook && i < search->patterns->len; i++) {
        for (uint32_t k = 0; k < search->codebook->rules->len; k++)
            add_rewordings(search, g_array_index(search->patterns, Gist, i),
                           search->codebook->rules->pdata[k]);
    }
}

/* 墜落事故 tells of 墜落. */
static int event_place(const Gist *gist, const Gist *pattern)
{
    int last = gist->count - 1;
    const GistWord *word = &gist->words[MAX(last, 0)];
    return last - (last > 0 && word->use == USE_OCCASION && word->term != gist_head(pattern).term);
}

static Fit word_fit(GistWord word, GistWord wanted)
{
    if (word.term == wanted.term)
        return FIT_SAME;
    bool kin = word.family && word.family / 2 == wanted.family / 2;
    if (kin && word.family != wanted.family)
        return FIT_NONE;
    return term_likeness(word.term, wanted.term) >= (kin ? KIN_LIKENESS : NEAR_LIKENESS) ? FIT_NEAR
                                                                                         : FIT_NONE;
}

/* The most that a side with this ending can be. With its thing, 落ちる may come to 減る. */
static Fit ending_fit(const Search *search, const Gist *ending, const Gist *pattern)
{
    if (!ending->count)
        return FIT_NONE;
    GistWord word = ending->words[event_place(ending, pattern)];
    Fit fit = word_fit(word, gist_head(pattern));
    if (pattern->count < 2)
        return fit;
    if (thesaurus_rewrite(&search->thesaurus, pattern->words[pattern->count - 2].term, word.term))
        return FIT_SAME;
    if (word.use != USE_FALL && word.use != USE_RISE)
        return fit;
    const Landmarks *landmarks = search->thesaurus.landmarks;
    word.term = word.use == USE_FALL ? landmarks->fall : landmarks->rise;
    word.family = thesaurus_class(&search->thesaurus, word.term).family;
    return MAX(fit, word_fit(word, gist_head(pattern)));
}

static Fit best_ending_fit(const Search *search, const Gist *ending)
{
    Fit fit = FIT_NONE;
    for (uint32_t i = 0; i < search->patterns->len; i++) {
        Fit own = ending_fit(search, ending, &g_array_index(search->patterns, Gist, i));
        fit = MAX(fit, own);
    }
    return fit;
}

static Fit noun_fit(Search *search, Saying *noun)
{
    GByteArray *nouns = search->nouns;
    while (nouns->len <= noun->number)
        g_byte_array_append(nouns, &(uint8_t){FIT_UNKNOWN}, 1);
    uint8_t *fit = &nouns->data[noun->number];
    if (*fit == FIT_UNKNOWN)
        *fit = (uint8_t)best_ending_fit(search, saying_gist(search->stories, noun));
    return *fit;
}

/* 客 is the thing of 客が前年より減る and 観光客の減少, but not of 客の意欲が減る. */
static bool plays_part(GistWord word, GistWord wanted, bool adjacent)
{
    if (word.term != wanted.term)
        return false;
    if (wanted.tie == TIE_OBLIQUE)
        return word.tie != TIE_SUBJECT && word.tie != TIE_OBJECT;
    return adjacent ? word.tie != TIE_OBLIQUE || wanted.tie == TIE_NONE
                    : word.tie == TIE_SUBJECT || word.tie == TIE_OBJECT;
}

static Fit gist_fit(const Gist *gist, const Gist *pattern)
{
    int at = event_place(gist, pattern);
    if (at < 0 || gist_head(gist).denied != gist_head(pattern).denied ||
        gist->near_miss != pattern->near_miss || gist->wished != pattern->wished)
        return FIT_NONE;
    Fit fit = word_fit(gist->words[at], gist_head(pattern));
    for (int wanted = pattern->count - 2; wanted >= 0; wanted--) {
        int next = at--;
        while (at >= 0 && !plays_part(gist->words[at], pattern->words[wanted], at + 1 == next))
            at--;
        if (at < 0)
            return FIT_NONE;
    }
    return pattern->unable && !gist->unable ? MIN(fit, FIT_NEAR) : fit;
}

bool gist_tells(const Gist *gist, const Gist *event)
{
    return gist_fit(gist, event) == FIT_SAME;
}

static void note(Findings *findings, Spot spot, Text wording)
{
    g_array_append_val(findings->spots, spot);
    tally_wording(&findings->wordings, wording, spot.document);
}

static void try_as_event(Search *search, EndedSide *side)
{
    Spot spot = side->spot;
    Tale tale = stories_tale(search->stories, spot.document);
    Saying *whole = tale_saying(&tale, tale.story.sides[spot.side].text);
    Gist gist = *saying_gist(search->stories, whole);
    side->terms = term_bits(&gist, gist.count);
    Fit fit = FIT_NONE;
    for (uint32_t i = 0; i < search->patterns->len; i++)
        fit = MAX(fit, gist_fit(&gist, &g_array_index(search->patterns, Gist, i)));
    if (fit == FIT_SAME && codebook_rewrite(search->codebook, &gist))
        note(&search->events, spot, whole->text);
    else if (fit == FIT_NEAR)
        tally_wording(&search->near, whole->text, spot.document);
}

static void find_events(Search *search)
{
    const Endings *endings = stories_endings(search->stories);
    g_autofree bool *fitting = g_new(bool, endings->gists->len + 1);
    for (uint32_t i = 0; i < endings->gists->len; i++)
        fitting[i] = best_ending_fit(search, endings->gists->pdata[i]) != FIT_NONE;
    uint32_t needed = UINT32_MAX;
    for (uint32_t i = 0; i < search->patterns->len; i++) {
        const Gist *pattern = &g_array_index(search->patterns, Gist, i);
        needed &= term_bits(pattern, pattern->count - 1U);
    }
    EndedSide *sides = (EndedSide *)endings->sides->data;
    for (uint32_t i = 0, count = endings->sides->len; i < count; i++) {
        if (fitting[sides[i].ending] && (!sides[i].terms || (sides[i].terms & needed) == needed))
            try_as_event(search, &sides[i]);
    }
}

static void try_as_thing(Search *search, const Tale *tale, Spot spot)
{
    const SheetSide *side = &tale->story.sides[spot.side];
    if (noun_fit(search, tale_saying(tale, side->thing)) != FIT_SAME)
        return;
    for (uint32_t i = 0; i < search->patterns->len; i++) {
        if (gist_tells(tale_gist(tale, side->thing), &g_array_index(search->patterns, Gist, i))) {
            note(&search->things, spot, tale_saying(tale, side->text)->text);
            return;
        }
    }
}

static void find_things(Search *search)
{
    for (uint32_t i = 0; i < search->stories->sheets->len; i++) {
        const HeldSheet *held = &g_array_index(search->stories->sheets, HeldSheet, i);
        for (uint32_t story = 0; story < held->sheet.story_count; story++) {
            Tale tale = {search->stories, held, held->sheet.stories[story]};
            for (uint32_t side = 0; side < tale.story.side_count; side++) {
                if (side_is_real(&tale.story.sides[side]))
                    try_as_thing(search, &tale, (Spot){held->first_document + story, side});
            }
        }
    }
}

/* A plain noun, such as 脚立, is more likely to be what things happen to. */
static bool may_be_thing(const Search *search)
{
    for (uint32_t i = 0; i < search->patterns->len; i++) {
        GistWord head = gist_head(&g_array_index(search->patterns, Gist, i));
        if (head.family || head.denied ||
            (term_is_known(head.term) && word_kind(head.term) >= WORD_VERB))
            return false;
    }
    return true;
}

/* One wording for each concept, under the count of them all. */
static WordingCount *near_concepts(const Search *search, Arena *arena, uint32_t *count)
{
    WordingCount *wordings = tallied_wordings(&search->near, arena);
    g_auto(Map) firsts = MAP_OF(WordingCount *);
    *count = 0;
    for (uint32_t i = 0; i < search->near.count; i++) {
        Gist gist = gist_of(TEXT(""), wordings[i].text);
        WordingCount **first = map_insert(&firsts, gist_head(&gist).term, NULL);
        if (*first)
            (*first)->documents += wordings[i].documents;
        else
            *(*first = &wordings[(*count)++]) = wordings[i];
        if (i > 50 * MOST_NEAR)
            break;
    }
    qsort(wordings, *count, sizeof *wordings, compare_wording_counts);
    *count = MIN(*count, MOST_NEAR);
    return wordings;
}

static Match conclude(const Search *search, const Findings *findings, Arena *arena)
{
    uint32_t count = findings->spots->len;
    Spot *spots = ARENA_NEW(arena, Spot, count);
    Match match = {spots, count, 0, tallied_wordings(&findings->wordings, arena),
                   findings->wordings.count};
    for (uint32_t i = 0; i < count; i++) {
        spots[i] = g_array_index(findings->spots, Spot, i);
        match.documents += !i || spots[i].document != spots[i - 1].document;
    }
    match.near = near_concepts(search, arena, &match.near_count);
    return match;
}

Match stories_match(Stories *stories, const Codebook *codebook, Text typed, Arena *arena)
{
    g_autoptr(GArray) patterns = g_array_new(FALSE, FALSE, sizeof(Gist));
    g_autoptr(GByteArray) nouns = g_byte_array_new();
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GArray) things = g_array_new(FALSE, FALSE, sizeof(Spot));
    Search search = {stories,
                     codebook,
                     thesaurus_builtin(),
                     patterns,
                     nouns,
                     {events, WORDING_TALLIES},
                     {things, WORDING_TALLIES},
                     WORDING_TALLIES};
    read_patterns(&search, typed);
    find_events(&search);
    if (may_be_thing(&search))
        find_things(&search);
    Match match = conclude(
        &search, things->len > THING_ODDS * events->len ? &search.things : &search.events, arena);
    map_free(&search.events.wordings);
    map_free(&search.things.wordings);
    map_free(&search.near);
    return match;
}
