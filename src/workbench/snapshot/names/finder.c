/* Finds people's names. Each stretch of words gets points for looking like one and for what stands
 * around it, and a name that is clear in one place is found in all others. */
#include "workbench/snapshot/names/finder.h"

#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "workbench/snapshot/names/contacts.h"
#include "workbench/snapshot/names/name_lexicon.h"
#include "workbench/snapshot/names/words.h"

enum {
    LONGEST_PART = 4, /* a surname or a given name, in characters */
    LONGEST_FOREIGN_NAME = 24,
    SURE_POINTS = NAME_POINTS + 1,
};

struct NameFinder {
    Worker *worker;
    NameLexicon *lexicon;
    Contacts contacts;
    Arena arena;
    Map people; /* each by the hash of its text */
    Map places;
    JitaiError *error;
};

/* Consecutive words that may be a name. */
typedef struct {
    const NameWord *first;
    const NameWord *last;
    Text text;
    Text surname;
    int points;
} NameStretch;

NameFinder *name_finder_create(JitaiAnalyzer *analyzer)
{
    NameFinder *finder = g_new(NameFinder, 1);
    *finder = (NameFinder){worker_acquire(analyzer), name_lexicon_create(analyzer),
                           contacts_create(), .people = MAP_OF(bool), .places = MAP_OF(bool)};
    return finder;
}

void name_finder_destroy(NameFinder *finder)
{
    if (!finder)
        return;
    worker_release(finder->worker);
    name_lexicon_destroy(finder->lexicon);
    contacts_clear(&finder->contacts);
    arena_free(&finder->arena);
    map_free(&finder->people);
    map_free(&finder->places);
    jitai_error_destroy(finder->error);
    g_free(finder);
}

bool name_finder_check(NameFinder *finder, JitaiError **error)
{
    return !finder->error || error_pass(error, g_steal_pointer(&finder->error));
}

static bool is_mark(const NameWord *word, const gunichar *marks)
{
    return word->length == 1 && char_in(char_at(word->text, 0), marks);
}

static bool touches_next(const NameWord *word)
{
    return word->range.end == word[1].range.begin;
}

/* Not the single letter that stands for a name already: Aさん. */
static bool is_in_latin(const NameWord *word)
{
    return word->length > 1 && char_is_latin(char_at(word->text, 0));
}

static bool is_honorific(NameFinder *finder, const NameWord *word)
{
    return word->length && name_traits(finder->lexicon, word->text).is_honorific;
}

/* ---- Points for the words themselves ---- */

static void keep_better(NameStretch *name, Text surname, int points)
{
    if (points > name->points) {
        name->surname = surname;
        name->points = points;
    }
}

/* Any short noun in hiragana may be one: かおり, みずき. */
static int given_name_points(NameFinder *finder, Text given, const NameWord *last)
{
    int points = name_traits(finder->lexicon, given).given_name;
    bool in_kana = last->is_noun && text_equal(given, last->text) && last->length == 3 &&
                   char_is_hiragana(char_at(given, 0));
    return in_kana ? MAX(points, 1) : points;
}

/* The tagger cuts names that it lacks anywhere (猪|狩|美咲), so every division is tried. */
static void weigh_as_japanese(NameFinder *finder, NameStretch *name)
{
    NameTraits whole = name_traits(finder->lexicon, name->text);
    bool is_word = whole.is_common || whole.is_place;
    size_t at = 0;
    for (int length = 0; length < LONGEST_PART && at < name->text.size; length++) {
        char_take(name->text, &at);
        Text surname = text_slice(name->text, 0, at);
        Text given = trim_blanks(text_slice(name->text, at, name->text.size));
        int points = name_traits(finder->lexicon, surname).surname;
        if (!given.size)
            keep_better(name, surname, points);
        else if (!is_word && points >= 0 &&
                 g_utf8_strlen(given.data, (gssize)given.size) <= LONGEST_PART)
            keep_better(name, surname, points + given_name_points(finder, given, name->last));
    }
    keep_better(name, TEXT(""), whole.given_name - (whole.is_common ? 2 : 1));
}

/* グエン・ヴァン・ナム: the points of its parts. Beside a known name, each rare part counts. */
static void weigh_as_foreign(NameFinder *finder, NameStretch *name)
{
    int points = 0, beside_a_name = 0, best = 0;
    for (size_t at = 0, begin = 0; at < name->text.size;) {
        size_t end = at;
        bool parts = char_in(char_take(name->text, &at), U"・･＝ 　");
        if (!parts && at < name->text.size)
            continue;
        Text part = text_slice(name->text, begin, parts ? end : at);
        if (parts && at == name->text.size)
            return;
        NameTraits traits = name_traits(finder->lexicon, part);
        points += traits.foreign_name;
        beside_a_name +=
            traits.is_rare_katakana ? MAX(traits.foreign_name, 1) : traits.foreign_name;
        best = MAX(best, traits.foreign_name);
        begin = at;
    }
    keep_better(name, TEXT(""), best > 1 ? beside_a_name : points);
}

/* ---- Points for what stands around them ---- */

/* 作業員の, 担当：, 被災者（ */
static int points_before(NameFinder *finder, const NameWord *first)
{
    const NameWord *before = first - 1;
    const NameWord *leader = before - is_mark(before, U"の、，,(（:：");
    if (leader->is_role || (leader->length && name_traits(finder->lexicon, leader->text).is_label))
        return is_mark(before, U":：") ? 3 : 1;
    return before->is_noun && touches_next(before) ? -2 : 0;
}

static int points_after(NameFinder *finder, const NameStretch *name)
{
    const NameWord *next = name->last + 1;
    if (is_honorific(finder, next))
        return 3;
    bool has_title = (next->is_role && next->length > 1) || (next->is_noun && next[1].is_role);
    if (has_title)
        return next->is_role ? 2 : 1;
    if (next->ends_place && touches_next(name->last))
        return -3;
    if (next->is_noun && touches_next(name->last))
        return -1;
    bool has_age =
        is_mark(next, U"、，,(（") && char_is_digit(char_narrow(char_at(next[1].text, 0)));
    return has_age || is_mark(next, U"がはと") || text_equal(next->text, TEXT("から"));
}

/* A word that is ordinary, and nothing like a part of a name. */
static bool is_plain(NameFinder *finder, const NameWord *word)
{
    NameTraits traits = name_traits(finder->lexicon, word->text);
    return traits.is_common && traits.surname < 0 && traits.given_name < 0 &&
           traits.foreign_name <= 0;
}

/* Before さん any noun is a name, but for what everyone is called: お客さん, 業者さん, 花屋さん. */
static bool is_addressed(NameFinder *finder, const NameStretch *name)
{
    const NameWord *last = name->last;
    for (const NameWord *word = name->first; word <= last; word++) {
        if ((!word->is_noun && !is_in_latin(word) && !is_mark(word, U"・･") &&
             (word->length > 1 || !char_is_kanji(char_at(word->text, 0)))) ||
            (word->is_role && word->length > 1))
            return false;
    }
    return is_honorific(finder, last + 1) && !last->is_body && !last->is_role &&
           ((last > name->first && last->length == 1) || !is_plain(finder, last) ||
            is_in_latin(last) || name_traits(finder->lexicon, last->text).is_rare_katakana);
}

static NameStretch weigh(NameFinder *finder, const NameWord *first, const NameWord *last)
{
    Text text = {first->text.data, last->range.end - first->range.begin};
    NameStretch name = {first, last, text, .points = NO_NAME_POINTS};
    bool has_plain_word = false;
    for (const NameWord *word = first; word <= last; word++)
        has_plain_word |= word->length > 1 && is_plain(finder, word);
    if (!has_plain_word)
        weigh_as_japanese(finder, &name);
    weigh_as_foreign(finder, &name);
    bool is_place = map_find(&finder->places, hash_text(text));
    if (is_place)
        name.points = MIN(name.points, NAME_POINTS - 1);
    int before = points_before(finder, first), after = points_after(finder, &name);
    name.points += before + after + (before > 0 && after > 0);
    if (is_addressed(finder, &name) || (!is_place && map_find(&finder->people, hash_text(text))))
        name.points = MAX(name.points, NAME_POINTS);
    return name;
}

/* The longest name that starts at the word; it has no points if there is none. */
static NameStretch name_at(NameFinder *finder, const NameWord *first)
{
    NameStretch name = {0};
    gunichar initial = char_at(first->text, 0);
    bool is_foreign = is_in_latin(first) || (char_is_kana(initial) && !char_is_hiragana(initial));
    uint32_t length = 0;
    for (const NameWord *last = first; last->length && (is_foreign || char_is_japanese(initial));
         last++) {
        length += last->length;
        if (length > (is_foreign ? LONGEST_FOREIGN_NAME : 2 * LONGEST_PART))
            break;
        NameStretch tried = weigh(finder, first, last);
        name = tried.points >= NAME_POINTS ? tried : name;
    }
    return name;
}

/* A wording may keep either half of a name. An ordinary word is not learned, but for a given name
 * in hiragana, which as a word is written in kanji: はるか. */
static void learn_person(NameFinder *finder, Text name)
{
    if (code_points_before(&(CodePoints){name}, name.size) < 2)
        return;
    NameTraits traits = name_traits(finder->lexicon, name);
    if (!traits.is_common || (traits.given_name > 0 && char_is_hiragana(char_at(name, 0))))
        map_insert(&finder->people, hash_text(name), NULL);
}

/* Of マリア・サントス, a wording keeps サントス. */
static void learn_last_part(NameFinder *finder, const NameStretch *name)
{
    const NameWord *last = name->last;
    if (last > name->first && is_mark(last - 1, U"・･") &&
        name_traits(finder->lexicon, last->text).is_rare_katakana)
        map_insert(&finder->people, hash_text(last->text), NULL);
}

void name_finder_learn(NameFinder *finder, Text text)
{
    contacts_learn(&finder->contacts, text);
    arena_reset(&finder->arena);
    const NameWord *words = name_words_read(finder->worker, text, &finder->arena, &finder->error);
    for (const NameWord *word = words; word && word->length; word++) {
        NameStretch name = name_at(finder, word);
        if (name.points >= SURE_POINTS || (name.points && is_honorific(finder, name.last + 1))) {
            learn_person(finder, name.text);
            if (name.surname.size && name.points >= SURE_POINTS) {
                learn_person(finder, name.surname);
                learn_person(finder,
                             trim_blanks(text_slice(name.text, name.surname.size, name.text.size)));
            }
        }
        if (name.points)
            learn_last_part(finder, &name);
        if (!name.points && word[1].ends_place && name_traits(finder->lexicon, word->text).is_place)
            map_insert(&finder->places, hash_text(word->text), NULL);
    }
}

void name_finder_find(NameFinder *finder, Text text, GArray *ranges)
{
    arena_reset(&finder->arena);
    contacts_find(&finder->contacts, text, ranges);
    const NameWord *words = name_words_read(finder->worker, text, &finder->arena, &finder->error);
    for (const NameWord *word = words; word && word->length; word++) {
        NameStretch name = name_at(finder, word);
        if (name.points)
            g_array_append_val(ranges,
                               ((ByteRange){name.first->range.begin, name.last->range.end}));
    }
}
