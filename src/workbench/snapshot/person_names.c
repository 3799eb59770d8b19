/* Finds people's names by the dictionary's own, by what stands beside them, and by where else they
 * have been seen. In doubt, a word is taken for a name. */
#include "workbench/snapshot/person_names.h"

#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "workbench/snapshot/contacts.h"
#include "workbench/snapshot/name_words.h"

enum {
    LONGEST_SURNAME = 4, /* in characters */
    LONGEST_GIVEN_NAME = 4,
    LONGEST_NAME = 8,
    LONGEST_FOREIGN_NAME = 24,
};

struct NameFinder {
    Worker *worker;
    GRegex *contacts;
    Arena arena;
    Map people; /* each by the hash of its text */
    Map places;
    Map surnames; /* a bool for each word that was asked about */
    JitaiError *error;
};

/* Consecutive words; empty if `last` is before `first`. */
typedef struct {
    const NameWord *first;
    const NameWord *last;
} Stretch;

NameFinder *name_finder_create(JitaiAnalyzer *analyzer)
{
    NameFinder *finder = g_new(NameFinder, 1);
    *finder = (NameFinder){worker_acquire(analyzer), contacts_pattern(), .people = MAP_OF(bool),
                           .places = MAP_OF(bool), .surnames = MAP_OF(bool)};
    return finder;
}

void name_finder_destroy(NameFinder *finder)
{
    if (!finder)
        return;
    worker_release(finder->worker);
    g_regex_unref(finder->contacts);
    arena_free(&finder->arena);
    map_free(&finder->people);
    map_free(&finder->places);
    map_free(&finder->surnames);
    jitai_error_destroy(finder->error);
    g_free(finder);
}

bool name_finder_check(NameFinder *finder, JitaiError **error)
{
    return !finder->error || error_pass(error, g_steal_pointer(&finder->error));
}

static Text stretch_text(Stretch stretch)
{
    return (Text){stretch.first->text.data, stretch.last->range.end - stretch.first->range.begin};
}

static size_t stretch_length(Stretch stretch)
{
    size_t length = 0;
    for (const NameWord *word = stretch.first; word <= stretch.last; word++)
        length += word->length;
    return length;
}

/* Whether it can be a name at all: 石川 is tagged as a place, but as a person before さん. */
static bool can_be_name(NameFinder *finder, Text word)
{
    const bool *known = map_find(&finder->surnames, hash_text(word));
    if (known)
        return *known;
    const NameWord *words =
        name_words_read(finder->worker, arena_join(&finder->arena, word, TEXT("さんが")),
                        &finder->arena, &finder->error);
    bool is_name = words && words->kind == NAME_WORD_PERSON && words->text.size == word.size;
    return *(bool *)map_insert(&finder->surnames, hash_text(word), NULL) = is_name;
}

static bool is_uncommon(const NameWord *word)
{
    return word->kind >= NAME_WORD_PERSON && word->kind <= NAME_WORD_PIECE;
}

static bool is_foreign(const NameWord *word)
{
    return word->length &&
           (char_is_katakana(char_at(word->text, 0)) || char_in(char_at(word->text, 0), U"・＝･"));
}

static bool is_title(const NameWord *word)
{
    return word->kind == NAME_WORD_ROLE || word->kind == NAME_WORD_HONORIFIC;
}

/* The nouns before さん, back to a role: 利用者|勅使河原|さん. Not お客さん or 業者さん. */
static Stretch before_honorific(const NameWord *honorific)
{
    Stretch name = {honorific, honorific - 1};
    if (name.last->is_addressee && name.last->kind != NAME_WORD_PIECE)
        return name;
    for (const NameWord *word = name.last;
         is_foreign(word) || is_uncommon(word) || word->kind == NAME_WORD_COMMON; word--) {
        size_t longest = is_foreign(word) ? LONGEST_FOREIGN_NAME : LONGEST_NAME;
        if (stretch_length((Stretch){word, name.last}) > longest && word < name.last)
            break;
        name.first = word;
    }
    bool has_proper = false;
    for (const NameWord *word = name.first; word < name.last; word++)
        has_proper |= word->kind == NAME_WORD_PERSON || word->kind == NAME_WORD_PROPER;
    return name.last->is_addressee && !has_proper ? (Stretch){honorific, honorific - 1} : name;
}

/* Takes in the given name, however the tagger has cut it: 山田|陽|菜, 佐藤|さくら. */
static Stretch with_given_name(NameFinder *finder, Stretch name)
{
    const NameWord *start = name.last + 1;
    for (const NameWord *word = start; !is_title(word) && !word->is_particle && word->length;
         word++) {
        if (stretch_length((Stretch){start, word}) > LONGEST_GIVEN_NAME)
            break;
        if (is_uncommon(word) || can_be_name(finder, stretch_text((Stretch){start, word})))
            name.last = word;
    }
    while (is_uncommon(name.first - 1) &&
           stretch_length((Stretch){name.first - 1, name.last}) <= LONGEST_NAME)
        name.first--;
    return name;
}

/* 作業員の, 担当者：, 被災者（ */
static bool follows_role(const NameWord *word)
{
    const NameWord *before = word - 1;
    if (before->length == 1 && char_in(char_at(before->text, 0), U"の、，,:：(（"))
        before--;
    return before->kind == NAME_WORD_ROLE ||
           (before->kind == NAME_WORD_PIECE && before->is_addressee);
}

/* Whether a name starts at this word, without an honorific to say so. */
static bool starts_name(NameFinder *finder, const NameWord *word)
{
    const NameWord *next = word + 1;
    bool is_person = word->kind == NAME_WORD_PERSON;
    bool has_given_name = next->kind == NAME_WORD_PERSON;
    bool has_title = next->kind == NAME_WORD_ROLE;
    if (word->kind == NAME_WORD_OTHER || is_title(word))
        return false;
    if (word->length > 1 && (is_person || word->kind == NAME_WORD_PROPER) && !is_foreign(word)) {
        bool is_place = (next->ends_place && !has_given_name) ||
                        map_find(&finder->places, hash_text(word->text));
        bool has_context = has_given_name || has_title || (follows_role(word) && !is_place);
        return (has_context && next->is_particle && follows_role(word)) ||
               ((is_person || can_be_name(finder, word->text)) && (has_context || !is_place));
    }
    bool stands_alone = !is_uncommon(word - 1) && word[-1].kind != NAME_WORD_COMMON;
    bool acts =
        next->is_particle && char_in(char_at(next->text, 0), U"がはと") && follows_role(word);
    return (has_given_name || ((has_title || acts) && stands_alone && is_person)) &&
           (is_person || can_be_name(finder, word->text));
}

/* Empty if none starts or ends at the word. */
static Stretch name_at(NameFinder *finder, const NameWord *word)
{
    if (word->kind == NAME_WORD_HONORIFIC)
        return before_honorific(word);
    return starts_name(finder, word) ? with_given_name(finder, (Stretch){word, word})
                                     : (Stretch){word, word - 1};
}

/* The whole, and its surname and given name. An ordinary word is never learned. */
static void learn_name(NameFinder *finder, Stretch name)
{
    for (const NameWord *cut = name.first; cut <= name.last; cut++) {
        Stretch parts[] = {{name.first, cut}, {cut, name.last}};
        for (const Stretch *part = parts; part < parts + 2; part++) {
            bool is_whole = part->first == name.first && part->last == name.last;
            bool is_word = part->first == part->last;
            if (stretch_length(*part) > 1 && (is_word ? is_uncommon(part->first) : is_whole))
                map_insert(&finder->people, hash_text(stretch_text(*part)), NULL);
        }
    }
}

void name_finder_learn(NameFinder *finder, Text text)
{
    arena_reset(&finder->arena);
    const NameWord *words = name_words_read(finder->worker, text, &finder->arena, &finder->error);
    for (const NameWord *word = words; word && word->length; word++) {
        Stretch name = name_at(finder, word);
        bool is_sure = word->kind == NAME_WORD_HONORIFIC || name.last > name.first ||
                       word[1].kind == NAME_WORD_ROLE;
        if (is_sure)
            learn_name(finder, name);
        if (word[1].ends_place && word[1].kind != NAME_WORD_PERSON)
            map_insert(&finder->places, hash_text(word->text), NULL);
    }
}

static Stretch known_name_at(const NameFinder *finder, const NameWord *word)
{
    Stretch name = {word, word - 1};
    for (Stretch tried = {word, word};
         tried.last->length && stretch_length(tried) <= LONGEST_FOREIGN_NAME; tried.last++) {
        if (map_find(&finder->people, hash_text(stretch_text(tried))))
            name = tried;
    }
    return name;
}

void name_finder_find(NameFinder *finder, Text text, GArray *ranges)
{
    arena_reset(&finder->arena);
    contacts_find(finder->contacts, text, ranges);
    const NameWord *words = name_words_read(finder->worker, text, &finder->arena, &finder->error);
    for (const NameWord *word = words; word && word->length; word++) {
        Stretch names[] = {name_at(finder, word), known_name_at(finder, word)};
        for (const Stretch *name = names; name < names + 2; name++) {
            if (name->first <= name->last)
                g_array_append_val(ranges,
                                   ((ByteRange){name->first->range.begin, name->last->range.end}));
        }
    }
}
