/* What the parser sees of a bunsetsu, and of an arc between two. */
#include "syntax/sketch.h"

#include "syntax/bunsetsu.h"

enum {
    CHARACTER_BYTES = 3, /* of nearly all that the tagger reads */
    MOST_TRAILING = 5,
};

/* Of a long bunsetsu, the first word, the one before the content word, and the last few. */
uint32_t place_words(const Morpheme *morphemes, const Bunsetsu *bunsetsu,
                     PlacedWord words[MOST_PLACED_WORDS])
{
    BunsetsuWords heads = bunsetsu->words;
    uint32_t count = 0;
    uint32_t end = bunsetsu->first + bunsetsu->count;
    if (bunsetsu->first + 1 < heads.content)
        words[count++] = (PlacedWord){morphemes[bunsetsu->first].entry, PLACE_LEADING};
    if (bunsetsu->first < heads.content)
        words[count++] = (PlacedWord){morphemes[heads.content - 1].entry, PLACE_LEADING};
    words[count++] = (PlacedWord){morphemes[heads.content].entry, PLACE_CONTENT};
    words[count++] = (PlacedWord){morphemes[heads.ending].entry, PLACE_ENDING};
    for (uint32_t i = end - MIN(end - heads.content - 1, MOST_TRAILING); i < end; i++) {
        if (i != heads.ending)
            words[count++] = (PlacedWord){morphemes[i].entry, PLACE_TRAILING};
    }
    return count;
}

static uint32_t character_of(Text word, bool last)
{
    if (word.size < CHARACTER_BYTES)
        return 0;
    const guchar *bytes = (const guchar *)word.data + (last ? word.size - CHARACTER_BYTES : 0);
    return (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

static void sketch_words(Profiles *profiles, const Morpheme *first, const Morpheme *content,
                         Sketch *sketch)
{
    sketch->likeness = profile_of(profiles, content->entry)->likeness;
    sketch->categories = content->entry->categories;
    sketch->first_tag = profile_of(profiles, first->entry)->likeness.tag;
    sketch->first_character = character_of(first->surface, false);
    sketch->last_character = character_of(content->surface, true);
    sketch->length =
        (uint32_t)(content->surface.data + content->surface.size - first->surface.data) /
        CHARACTER_BYTES;
}

static void count_marks(const Morpheme *morphemes, const Bunsetsu *bunsetsu, uint32_t content,
                        Sketch *sketch)
{
    for (uint32_t i = bunsetsu->first; i < bunsetsu->first + bunsetsu->count; i++) {
        Subpos subpos = morphemes[i].entry->subpos;
        sketch->commas += subpos == SUBPOS_COMMA;
        sketch->depth += (subpos == SUBPOS_OPEN_BRACKET) - (subpos == SUBPOS_CLOSE_BRACKET);
        if (i == content)
            sketch->opened = sketch->depth;
    }
}

void sketch_bunsetsu(Profiles *profiles, const Morpheme *morphemes, const Bunsetsu *bunsetsu,
                     uint32_t count, Sketch *sketches)
{
    for (uint32_t b = 0; b < count; b++) {
        Sketch *sketch = &sketches[b];
        BunsetsuWords heads = bunsetsu[b].words;
        PlacedWord words[MOST_PLACED_WORDS];
        sketch->word_count = place_words(morphemes, &bunsetsu[b], words);
        for (uint32_t i = 0; i < sketch->word_count; i++) {
            sketch->words[i] = placed(profiles, words[i].entry, words[i].place);
            __builtin_prefetch(sketch->words[i]);
            __builtin_prefetch((const int16_t *)sketch->words[i] + BUNSETSU_WIDTH / 2);
        }
        sketch_words(profiles, &morphemes[bunsetsu[b].first], &morphemes[heads.content], sketch);
        const WordProfile *ending = profile_of(profiles, morphemes[heads.ending].entry);
        sketch->likeness.ending = ending->likeness.ending;
        sketch->commas = b ? sketch[-1].commas : 0;
        sketch->topics = (b ? sketch[-1].topics : 0) + ending->topic;
        sketch->depth = b ? sketch[-1].depth : 0;
        count_marks(morphemes, &bunsetsu[b], heads.content, sketch);
    }
}

/* 0, 1 or 2 for less, equal or greater. */
static uint32_t order_of(int32_t first, int32_t second)
{
    return (first >= second) + (first > second);
}

static uint32_t marks_between(const Sketch *from, const Sketch *to)
{
    return 3 * MIN(to[-1].commas - from->commas, 3) + MIN(to[-1].topics - from->topics, 2);
}

static uint32_t likeness_of_words(const Sketch *from, const Sketch *to)
{
    uint32_t same_word = from->likeness.word && from->likeness.word == to->likeness.word;
    return 4 * (same_word + (from->last_character == to->last_character)) +
           2 * (from->likeness.tag == to->likeness.tag) +
           ((from->categories & to->categories) != 0);
}

/* Kanji, hiragana, katakana, or full-width letters and digits, by their UTF-8. */
static uint32_t script_of(uint32_t character)
{
    return (character >= 0xe382a0) + (character >= 0xe40000) + (character >= 0xef0000);
}

static uint32_t likeness_of_starts(const Sketch *from, const Sketch *to)
{
    uint32_t same_script = script_of(from->first_character) == script_of(to->first_character);
    uint32_t difference = MAX(from->length, to->length) - MIN(from->length, to->length);
    return 6 * (same_script + (from->first_character == to->first_character)) +
           3 * (from->first_tag == to->first_tag) + MIN(difference, 2);
}

/* Parallel phrases have like modifiers: 東京の本社と大阪の支社. */
static uint32_t likeness_of_modifiers(const Sketch *from, const Sketch *to)
{
    return 1 + 4 * (from[-1].likeness.ending == to[-1].likeness.ending) +
           2 * (from[-1].likeness.tag == to[-1].likeness.tag) +
           (from[-1].last_character == to[-1].last_character);
}

void sketch_arc(const Sketch *sketches, Arc arc, uint16_t rows[ARC_FEATURE_COUNT])
{
    const Sketch *from = &sketches[arc.dependent];
    const Sketch *to = &sketches[arc.head];
    uint32_t between = arc.head - arc.dependent - 1;
    /* Each feature owns `range` rows, of which a larger value takes the last. */
    const struct {
        uint32_t value;
        uint32_t range;
    } features[ARC_FEATURE_COUNT] = {
        {between < 4 ? between : 1 + g_bit_storage(between), 7},
        {arc.rank, 6},
        {marks_between(from, to), 12},
        {3 * order_of(to->opened, from->depth) + order_of(to->depth, from->depth), 9},
        {2 * arc.taken + (from->likeness.ending == to->likeness.ending), 4},
        {likeness_of_words(from, to), 12},
        {likeness_of_starts(from, to), 18},
        {arc.dependent && between ? likeness_of_modifiers(from, to) : 0, 9},
    };
    for (uint32_t i = 0, base = 0; i < ARC_FEATURE_COUNT; base += features[i++].range)
        rows[i] = (uint16_t)(base + MIN(features[i].value, features[i].range - 1));
}
