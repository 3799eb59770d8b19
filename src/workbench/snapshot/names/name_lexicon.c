/* How much a word looks like a person's name: by every entry that the dictionary has for it, by its
 * vector, and by its kanji. */
#include "workbench/snapshot/names/name_lexicon.h"

#include <math.h>
#include <mecab.h>

#include "base/characters.h"
#include "base/hash.h"
#include "base/map.h"
#include "text/language.h"
#include "vectors/vectors.h"
#include "workbench/builtin.h"

enum {
    COMMON_SURNAME_RANK = 500,
};

/* Of the cosine with the model surnames: 高田 has 0.74, and 金沢 0.36. */
static const double LIKE_A_SURNAME = 0.45;
static const double UNLIKE_A_SURNAME = 0.25;

/* What the lists say of a character. */
typedef struct {
    gunichar usual; /* the form that an old one stands for, or 0 */
    bool in_surnames;
    bool in_given_names;
} NameCharacter;

struct NameLexicon {
    mecab_model_t *mecab;
    mecab_lattice_t *lattice;
    GHashTable *lists; /* by a kind of line in language/person-names.txt, a GString of its items */
    double model[VECTOR_SIZE];
    Map characters; /* NameCharacter */
    Map traits;     /* by the hash of a word */
};

/* What the dictionary's entries say of one spelling. */
typedef struct {
    bool surname;
    bool common_surname;
    bool given_name;
    bool foreign_name;
    bool place;
    bool common;   /* by an entry that its makers wrote */
    bool acquired; /* by one that was gathered from text */
} Listing;

static Text list_named(const NameLexicon *lexicon, const char *kind)
{
    return text_of_buffer(g_hash_table_lookup(lexicon->lists, kind));
}

static void destroy_list(void *list)
{
    g_string_free(list, TRUE);
}

static void read_lists(NameLexicon *lexicon)
{
    for (Text file = builtin_person_names(), line; language_take_line(&file, &line);) {
        Text kind = text_cut(&line, ' ');
        g_autofree char *key = g_strndup(kind.data, kind.size);
        GString *list = g_hash_table_lookup(lexicon->lists, key);
        if (!list)
            g_hash_table_insert(lexicon->lists, g_steal_pointer(&key), list = g_string_new(NULL));
        text_append(list, line);
    }
}

/* Takes the next character off a list. */
static NameCharacter *next_listed(NameLexicon *lexicon, Text list, size_t *at)
{
    return map_insert(&lexicon->characters, char_take(list, at), NULL);
}

static void list_characters(NameLexicon *lexicon)
{
    Text list = list_named(lexicon, "surname");
    for (size_t at = 0; at < list.size;)
        next_listed(lexicon, list, &at)->in_surnames = true;
    list = list_named(lexicon, "given");
    for (size_t at = 0; at < list.size;)
        next_listed(lexicon, list, &at)->in_given_names = true;
    list = list_named(lexicon, "variant");
    for (size_t at = 0; at < list.size;) {
        NameCharacter *old = next_listed(lexicon, list, &at);
        old->usual = char_take(list, &at);
    }
}

NameLexicon *name_lexicon_create(JitaiAnalyzer *analyzer)
{
    NameLexicon *lexicon = g_new(NameLexicon, 1);
    mecab_model_t *mecab = syntax_model_mecab(analyzer->syntax);
    *lexicon = (NameLexicon){mecab, mecab_model_new_lattice(mecab),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_list),
                             .characters = MAP_OF(NameCharacter), .traits = MAP_OF(NameTraits)};
    read_lists(lexicon);
    list_characters(lexicon);
    for (Text rest = list_named(lexicon, "model"); rest.size;) {
        const int8_t *vector = word_vector(text_cut(&rest, ' '));
        for (int i = 0; vector && i < VECTOR_SIZE; i++)
            lexicon->model[i] += vector[i];
    }
    return lexicon;
}

void name_lexicon_destroy(NameLexicon *lexicon)
{
    mecab_lattice_destroy(lexicon->lattice);
    g_hash_table_unref(lexicon->lists);
    map_free(&lexicon->characters);
    map_free(&lexicon->traits);
    g_free(lexicon);
}

static bool has_any(const char *features, const char *const *marks)
{
    while (*marks && !strstr(features, *marks))
        marks++;
    return *marks;
}
#define HAS_ANY(features, ...) has_any(features, (const char *[]){__VA_ARGS__, NULL})

static void note_entry(Listing *listing, const char *features)
{
    static const char RANKED[] = "人名:日本:姓:";
    const char *rank = strstr(features, RANKED);
    bool is_proper = HAS_ANY(features, ",人名,", ",地名,", ",組織名,", ",固有名詞,");
    bool is_name = true;
    if (rank || HAS_ANY(features, "上位語:姓", "上位語:氏族"))
        listing->surname = true;
    else if (HAS_ANY(features, "人名:日本:名"))
        listing->given_name = true;
    else if (HAS_ANY(features, ",人名,", "上位語:男性名", "上位語:女性名", "上位語:人名"))
        listing->foreign_name = true;
    else
        is_name = false;
    listing->common_surname |=
        rank && g_ascii_strtoull(rank + strlen(RANKED), NULL, 10) <= COMMON_SURNAME_RANK;
    listing->place |= HAS_ANY(features, ",地名,");
    if (!is_name && !is_proper)
        *(HAS_ANY(features, "自動獲得") ? &listing->acquired : &listing->common) = true;
}

static Listing look_up(NameLexicon *lexicon, Text word)
{
    Listing listing = {0};
    mecab_lattice_clear(lexicon->lattice);
    for (const mecab_node_t *node =
             mecab_model_lookup(lexicon->mecab, word.data, word.data + word.size, lexicon->lattice);
         node; node = node->bnext) {
        if (node->stat == MECAB_NOR_NODE && node->rlength == word.size)
            note_entry(&listing, node->feature);
    }
    return listing;
}

/* NAN if it has no vector. */
static double surname_likeness(const NameLexicon *lexicon, Text word)
{
    const int8_t *vector = word_vector(word);
    double product = 0, square = 0;
    for (int i = 0; vector && i < VECTOR_SIZE; i++) {
        product += lexicon->model[i] * vector[i];
        square += lexicon->model[i] * lexicon->model[i];
    }
    return square ? product / sqrt(square) / VECTOR_SCALE : NAN;
}

typedef struct {
    GString *text; /* in normal width, with the usual forms of kanji */
    int length;
    int kanji;
    int katakana;
    int surname_kanji;
    int given_kanji;
} NameSpelling;

static NameCharacter look_up_character(const NameLexicon *lexicon, gunichar character)
{
    const NameCharacter *listed = map_find(&lexicon->characters, character);
    return listed ? *listed : (NameCharacter){0};
}

static NameSpelling spell(const NameLexicon *lexicon, Text word)
{
    g_autofree char *normal = g_utf8_normalize(word.data, (gssize)word.size, G_NORMALIZE_NFKC);
    NameSpelling spelling = {g_string_new(NULL)};
    for (const char *at = normal; at && *at; at = g_utf8_next_char(at), spelling.length++) {
        gunichar usual = look_up_character(lexicon, g_utf8_get_char(at)).usual;
        gunichar character = usual ? usual : g_utf8_get_char(at);
        NameCharacter listed = look_up_character(lexicon, character);
        g_string_append_unichar(spelling.text, character);
        spelling.kanji += listed.in_surnames || char_is_kanji(character);
        spelling.katakana += char_is_katakana(character);
        spelling.surname_kanji += listed.in_surnames;
        spelling.given_kanji += listed.in_given_names;
    }
    return spelling;
}

/* 山田 is enough alone; 森 and 金沢 need a role or a given name; 猪狩 is only spelled like one. */
static int surname_points(NameSpelling spelling, Listing listing, double likeness, bool is_common)
{
    if (!spelling.kanji || spelling.katakana == spelling.length)
        return NO_NAME_POINTS;
    if (spelling.length == 1)
        return listing.common_surname || likeness >= LIKE_A_SURNAME             ? 2
               : listing.surname || (spelling.surname_kanji && !listing.common) ? 1
                                                                                : NO_NAME_POINTS;
    if (likeness >= LIKE_A_SURNAME ||
        (listing.surname && !listing.place && !is_common && spelling.surname_kanji))
        return is_common ? NAME_POINTS : NAME_POINTS + 1;
    if (listing.surname)
        return is_common && spelling.surname_kanji < spelling.length ? 1 : 2;
    if (spelling.kanji < spelling.length)
        return NO_NAME_POINTS;
    if (is_common)
        return spelling.surname_kanji == spelling.length ? spelling.length > 2 : NO_NAME_POINTS;
    if (spelling.surname_kanji < spelling.length)
        return 2 * spelling.surname_kanji >= spelling.length;
    return listing.place || spelling.length == 2 ? 2 : 3;
}

static int given_name_points(NameSpelling spelling, Listing listing, bool is_common)
{
    if (listing.given_name)
        return spelling.length > 1 && !is_common ? 3 : 2;
    if (spelling.given_kanji == spelling.length)
        return is_common && spelling.length > 1 ? 0 : 2;
    if (spelling.katakana == spelling.length)
        return spelling.length == 2 || (spelling.length == 3 && !is_common) ? 1 : NO_NAME_POINTS;
    return spelling.kanji == spelling.length && spelling.given_kanji && !is_common ? 0
                                                                                   : NO_NAME_POINTS;
}

static int foreign_name_points(NameSpelling spelling, Listing listing, bool is_common)
{
    if (spelling.katakana < spelling.length)
        return NO_NAME_POINTS;
    if (listing.foreign_name || listing.surname || listing.given_name)
        return listing.common ? 1 : 2 + (!is_common && spelling.length > 3);
    return is_common ? -1 : !listing.place;
}

static bool is_listed_as(const NameLexicon *lexicon, const char *kind, Text word)
{
    bool found = false;
    for (Text rest = list_named(lexicon, kind); rest.size;)
        found |= text_equal(text_cut(&rest, ' '), word);
    return found;
}

NameTraits name_traits(NameLexicon *lexicon, Text word)
{
    bool is_new;
    NameTraits *traits = map_insert(&lexicon->traits, hash_text(word), &is_new);
    if (!is_new)
        return *traits;
    NameSpelling spelling = spell(lexicon, word);
    Text usual = text_of_buffer(spelling.text);
    Listing listing = usual.size ? look_up(lexicon, usual) : (Listing){.common = true};
    double likeness = surname_likeness(lexicon, usual);
    bool is_noun = word_find(usual) && word_kind(word_find(usual)) != WORD_NAME;
    bool is_common =
        listing.common || (is_noun && likeness < UNLIKE_A_SURNAME) ||
        (listing.acquired && !listing.surname && spelling.surname_kanji < spelling.length);
    *traits = (NameTraits){surname_points(spelling, listing, likeness, is_common),
                           given_name_points(spelling, listing, is_common),
                           foreign_name_points(spelling, listing, is_common),
                           is_common,
                           spelling.katakana == spelling.length && !listing.common,
                           listing.place,
                           is_listed_as(lexicon, "honorific", word),
                           is_listed_as(lexicon, "label", word)};
    g_string_free(spelling.text, TRUE);
    return *traits;
}
