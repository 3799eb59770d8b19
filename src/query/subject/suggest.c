/* Finds the corpus's wordings that look like one it lacks. */
#include "query/subject/terms.h"

#include <math.h>

enum {
    LONGEST_WORDING = 32, /* characters that are compared */
};

static const double least_likeness = 0.4;
static const double weight_of_frequency = 0.03;

/* Hiragana are mostly endings and particles, and say less than the other characters. */
typedef struct {
    gunichar characters[LONGEST_WORDING];
    unsigned weights[LONGEST_WORDING];
    unsigned count;
    unsigned weight;
} Letters;

typedef struct {
    CountedText spelling;
    double merit;
} Lookalike;

typedef struct {
    Letters typed;
    Text telling[LONGEST_WORDING]; /* its characters of which a like wording must have one */
    unsigned telling_count;
    GArray *candidates;
    Arena *arena;
} LikenessSearch;

static Letters letters_of(Text text)
{
    Letters letters = {0};
    for (size_t at = 0; at < text.size && letters.count < LONGEST_WORDING;) {
        gunichar character = g_utf8_get_char_validated(text.data + at, (gssize)(text.size - at));
        if (!g_unichar_validate(character))
            break;
        at += (size_t)g_unichar_to_utf8(character, NULL);
        bool hiragana = character >= U'ぁ' && character <= U'ゖ';
        letters.characters[letters.count] =
            character < 0x80 ? g_unichar_tolower(character) : character;
        letters.weight += letters.weights[letters.count++] = hiragana ? 1 : 4;
    }
    return letters;
}

/* Dice's coefficient of the heaviest common subsequence. */
static double likeness(const Letters *a, const Letters *b)
{
    unsigned best[LONGEST_WORDING + 1] = {0};
    for (unsigned i = 0; i < a->count; i++) {
        for (unsigned k = 0, diagonal = 0; k < b->count; k++) {
            unsigned matched = a->characters[i] == b->characters[k] ? diagonal + a->weights[i] : 0;
            diagonal = best[k + 1];
            best[k + 1] = MAX(matched, MAX(best[k], best[k + 1]));
        }
    }
    return 2.0 * best[b->count] / MAX(a->weight + b->weight, 1);
}

static void note_telling(LikenessSearch *search)
{
    const Letters *typed = &search->typed;
    bool only_hiragana = typed->weight == typed->count;
    for (unsigned i = 0; i < typed->count; i++) {
        char bytes[6];
        /* A Latin letter may stand in either case. */
        size_t size = typed->characters[i] < 0x80
                          ? 0
                          : (size_t)g_unichar_to_utf8(typed->characters[i], bytes);
        if (only_hiragana || typed->weights[i] > 1)
            search->telling[search->telling_count++] =
                arena_copy(search->arena, (Text){bytes, size});
    }
}

/* A quick test that spares most terms the comparison. */
static bool shares_a_letter(const LikenessSearch *search, Text text)
{
    for (unsigned i = 0; i < search->telling_count; i++) {
        if (text_find(text, search->telling[i]))
            return true;
    }
    return false;
}

static void consider(void *context, const StoredTerm *term)
{
    LikenessSearch *search = context;
    if (!shares_a_letter(search, term->text))
        return;
    Letters letters = letters_of(term->text);
    double alike = likeness(&search->typed, &letters);
    if (alike < least_likeness)
        return;
    Lookalike candidate = {{arena_copy(search->arena, term->text), term->documents},
                           alike + weight_of_frequency * log2(MAX(term->documents, 1))};
    g_array_append_val(search->candidates, candidate);
}

static int compare_candidates(const void *left, const void *right)
{
    const Lookalike *a = left;
    const Lookalike *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return text_compare(a->spelling.text, b->spelling.text);
}

CountedText *terms_near(JitaiKnowledge *knowledge, Text typed, uint32_t most, Arena *arena,
                        uint32_t *count)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Lookalike));
    LikenessSearch search = {letters_of(typed), .candidates = candidates, .arena = arena};
    note_telling(&search);
    for (TermKind kind = 0; kind < TERM_KIND_COUNT; kind++)
        terms_each(knowledge, kind, TEXT(""), consider, &search);
    g_array_sort(candidates, compare_candidates);
    CountedText *spellings = ARENA_NEW(arena, CountedText, most);
    *count = 0;
    for (guint i = 0; i < candidates->len && *count < most; i++) {
        CountedText spelling = g_array_index(candidates, Lookalike, i).spelling;
        bool repeated = false;
        for (uint32_t k = 0; k < *count; k++)
            repeated |= text_equal(spellings[k].text, spelling.text);
        if (!repeated)
            spellings[(*count)++] = spelling;
    }
    return spellings;
}
