/* Runs MeCab over a sentence, under the constraints of a given tree and of the user's words. */
#include "syntax/tagger.h"

#include "base/characters.h"
#include "syntax/bunsetsu.h"
#include "syntax/lexicon.h"
#include "syntax/mend.h"
#include "text/normalize.h"

/* MeCab takes quadratic time on a run of one script, and its path costs overflow in the end, so
 * it gets a long sentence in pieces. */
enum {
    PIECE_BYTES = 1536,
};

/* What the tagger reads in place of text of which normalising leaves nothing, as of （笑）. */
#define PLACEHOLDER "＊"

struct Tagger {
    const Dictionary *dictionary;
    mecab_t *mecab;
    mecab_lattice_t *lattice;
    TagLexicon lexicon;
    Morpheme *morphemes;
    size_t count;
    size_t capacity;
    Arena scratch;
};

/* A stretch of a sentence's normalised text. */
typedef struct {
    Text text;
    const uint32_t *origin;
    const bool *cuts; /* for each byte, whether a morpheme must start there; may be NULL */
} TextStretch;

Tagger *tagger_create(const Dictionary *dictionary)
{
    Tagger *tagger = g_new0(Tagger, 1);
    tagger->dictionary = dictionary;
    tagger->mecab = mecab_model_new_tagger(dictionary->mecab);
    tagger->lattice = mecab_model_new_lattice(dictionary->mecab);
    tagger->lexicon = LEXICON_EMPTY;
    return tagger;
}

void tagger_destroy(Tagger *tagger)
{
    if (!tagger)
        return;
    mecab_lattice_destroy(tagger->lattice);
    mecab_destroy(tagger->mecab);
    lexicon_free(&tagger->lexicon);
    g_free(tagger->morphemes);
    arena_free(&tagger->scratch);
    g_free(tagger);
}

uint32_t tagger_entry_count(const Tagger *tagger)
{
    return lexicon_count(&tagger->lexicon);
}

static void add_morpheme(Tagger *tagger, const Entry *entry, Text surface, uint32_t begin)
{
    if (tagger->count == tagger->capacity) {
        tagger->capacity = 2 * tagger->capacity + 64;
        tagger->morphemes = g_renew(Morpheme, tagger->morphemes, tagger->capacity);
    }
    /* The entry is first read for the lemma, once all are found and on their way from memory. */
    tagger->morphemes[tagger->count++] = (Morpheme){entry, surface, .begin = begin};
    __builtin_prefetch(entry);
}

static bool run_mecab(Tagger *tagger, const TextStretch *piece, JitaiError **error)
{
    if (!mecab_parse_lattice(tagger->mecab, tagger->lattice))
        return FAIL(error, JITAI_ERROR_INPUT, "MeCab can't tag a sentence: %s",
                    mecab_lattice_strerror(tagger->lattice));
    const char *end = piece->text.data + piece->text.size;
    const mecab_node_t *node = mecab_lattice_get_bos_node(tagger->lattice)->next;
    lexicon_prefetch(&tagger->lexicon, node);
    for (; node->stat != MECAB_EOS_NODE; node = node->next) {
        if (node->length && node->surface + node->length <= end)
            add_morpheme(tagger, lexicon_find(&tagger->lexicon, node),
                         (Text){node->surface, node->length},
                         piece->origin[node->surface - piece->text.data]);
    }
    return true;
}

static bool is_cut_inside(const TextStretch *piece, size_t begin, size_t end)
{
    return piece->cuts && memchr(piece->cuts + begin + 1, true, end - begin - 1);
}

/* The user's word that starts at byte `at`, within `morpheme`. One that is only a part of a word
 * of the dictionary is no match: 京都 in 東京都. */
static size_t match_word(const Tagger *tagger, const TextStretch *piece, const Morpheme *morpheme,
                         size_t at)
{
    Text rest = text_slice(piece->text, at, piece->text.size);
    size_t size = dictionary_match_word(tagger->dictionary, rest);
    bool within = rest.data + size <= morpheme->surface.data + morpheme->surface.size;
    if (!size || (within && !morpheme->entry->unknown) || is_cut_inside(piece, at, at + size))
        return 0;
    return size;
}

/* Makes one noun of each user's word among the morphemes from `first` on. */
static bool constrain_words(Tagger *tagger, const TextStretch *piece, size_t first)
{
    bool found = false;
    size_t at = 0;
    for (size_t i = first; i < tagger->count; i++) {
        const Morpheme *morpheme = &tagger->morphemes[i];
        size_t end = (size_t)(morpheme->surface.data - piece->text.data) + morpheme->surface.size;
        while (at < end) {
            size_t size = match_word(tagger, piece, morpheme, at);
            if (size)
                mecab_lattice_set_feature_constraint(tagger->lattice, at, at + size,
                                                     "名詞,普通名詞");
            found |= size > 0;
            at += size ? size : char_size(piece->text.data[at]);
        }
    }
    return found;
}

/* The dictionary has a few entries that end amid a character, such as こと and two bytes. */
static bool breaks_constraint(const Tagger *tagger, const TextStretch *piece, size_t first)
{
    for (size_t i = first; i < tagger->count; i++) {
        Text surface = tagger->morphemes[i].surface;
        size_t begin = (size_t)(surface.data - piece->text.data);
        if (!starts_character(*surface.data) || is_cut_inside(piece, begin, begin + surface.size))
            return true;
    }
    return false;
}

static void constrain_boundaries(Tagger *tagger, const TextStretch *piece)
{
    for (size_t at = 1; at < piece->text.size; at++) {
        if (!starts_character(piece->text.data[at]))
            mecab_lattice_set_boundary_constraint(tagger->lattice, at, MECAB_INSIDE_TOKEN);
        else if (piece->cuts && piece->cuts[at])
            mecab_lattice_set_boundary_constraint(tagger->lattice, at, MECAB_TOKEN_BOUNDARY);
    }
}

/* Tags freely first. Where that breaks no constraint it stands, so a tree of our own reads back
 * to the very morphemes that it was made from. */
static bool tag_piece(Tagger *tagger, const TextStretch *piece, JitaiError **error)
{
    size_t first = tagger->count;
    mecab_lattice_set_sentence2(tagger->lattice, piece->text.data, piece->text.size);
    if (!run_mecab(tagger, piece, error))
        return false;
    bool broken = breaks_constraint(tagger, piece, first);
    if (!broken && !tagger->dictionary->words.count)
        return true;
    mecab_lattice_set_sentence2(tagger->lattice, piece->text.data, piece->text.size);
    if (constrain_words(tagger, piece, first)) {
        tagger->count = first;
        if (!run_mecab(tagger, piece, error))
            return false;
        broken = breaks_constraint(tagger, piece, first);
    }
    if (!broken)
        return true;
    constrain_boundaries(tagger, piece);
    tagger->count = first;
    return run_mecab(tagger, piece, error);
}

/* Ends a piece after its last mark or を, which no word runs across; failing that, anywhere. */
static size_t piece_size(Text text)
{
    if (text.size <= PIECE_BYTES)
        return text.size;
    const char *limit = g_utf8_find_prev_char(text.data, text.data + PIECE_BYTES);
    for (const char *at = limit; at > text.data + PIECE_BYTES / 2; at = g_utf8_prev_char(at)) {
        if (g_utf8_strchr("、。　を", -1, g_utf8_get_char(at)))
            return (size_t)(g_utf8_next_char(at) - text.data);
    }
    return (size_t)(limit - text.data);
}

static bool tag_text(Tagger *tagger, NormalText normal, const bool *cuts, JitaiError **error)
{
    for (size_t at = 0; at < normal.text.size;) {
        size_t size = piece_size(text_slice(normal.text, at, normal.text.size));
        TextStretch piece = {text_slice(normal.text, at, at + size), normal.origin + at,
                             cuts ? cuts + at : NULL};
        if (!tag_piece(tagger, &piece, error))
            return false;
        at += size;
    }
    return true;
}

static void finish_morphemes(Tagger *tagger, Text written, Arena *arena, Sentence *sentence)
{
    if (!tagger->count)
        add_morpheme(tagger, lexicon_coin(&tagger->lexicon, TEXT("特殊,記号,*,*,*,*,*")),
                     TEXT(PLACEHOLDER), 0);
    Morpheme *morphemes = ARENA_NEW(arena, Morpheme, tagger->count);
    for (size_t i = 0; i < tagger->count; i++) {
        const Entry *entry = tagger->morphemes[i].entry;
        morphemes[i] = tagger->morphemes[i];
        morphemes[i].lemma = entry->unknown ? morphemes[i].surface : entry->lemma;
    }
    morphemes[0].begin = 0;
    uint32_t count = mend_tags(&tagger->lexicon, &tagger->dictionary->classes, morphemes,
                               (uint32_t)tagger->count, (uint32_t)written.size);
    *sentence = (Sentence){written, morphemes, count};
    tagger->count = 0;
}

/* Only the text goes into `arena`. Its origins last until the next call. */
static NormalText standardize(Tagger *tagger, Text written, Arena *arena)
{
    Arena *scratch = &tagger->scratch;
    arena_reset(scratch);
    NormalText normal = respell(&tagger->dictionary->respellings, tagger->mecab, tagger->lattice,
                                normalize_for_tagger(written, scratch), scratch);
    return (NormalText){arena_copy(arena, normal.text), normal.origin};
}

bool tagger_tag(Tagger *tagger, Text written, Arena *arena, Sentence *sentence, JitaiError **error)
{
    tagger->count = 0;
    if (!tag_text(tagger, standardize(tagger, written, arena), NULL, error))
        return false;
    finish_morphemes(tagger, written, arena, sentence);
    return true;
}

static uint32_t given_end(const GivenTree *tree, uint32_t index)
{
    return index + 1 < tree->bunsetsu_count ? tree->bunsetsu[index + 1].begin
                                            : (uint32_t)tree->text.size;
}

/* Marks where each bunsetsu starts in the normalised text; NULL if one has nothing left there. */
static const bool *find_cuts(const GivenTree *tree, NormalText normal, Arena *arena)
{
    bool *cuts = ARENA_NEW0(arena, bool, normal.text.size + 1);
    size_t at = 0;
    for (uint32_t i = 0; i < tree->bunsetsu_count; i++) {
        while (at < normal.text.size && normal.origin[at] < tree->bunsetsu[i].begin)
            at += char_size(normal.text.data[at]);
        if (at >= normal.text.size || normal.origin[at] >= given_end(tree, i))
            return NULL;
        cuts[at] = true;
    }
    return cuts;
}

/* Another tool may have parsed a parenthetical that normalising the whole sentence leaves out. */
static NormalText normalize_each_bunsetsu(const GivenTree *tree, Arena *arena)
{
    static const uint32_t START[sizeof PLACEHOLDER] = {0};
    NormalText *parts = ARENA_NEW(arena, NormalText, tree->bunsetsu_count);
    size_t size = 0;
    for (uint32_t i = 0; i < tree->bunsetsu_count; i++) {
        Text written = text_slice(tree->text, tree->bunsetsu[i].begin, given_end(tree, i));
        parts[i] = normalize_for_tagger(written, arena);
        if (!parts[i].text.size)
            parts[i] = (NormalText){TEXT(PLACEHOLDER), START};
        size += parts[i].text.size;
    }
    char *text = ARENA_NEW0(arena, char, size + 1);
    uint32_t *origin = ARENA_NEW0(arena, uint32_t, size + 1);
    size_t at = 0;
    for (uint32_t i = 0; i < tree->bunsetsu_count; i++) {
        Text part = parts[i].text;
        memcpy(text + at, part.data, part.size);
        for (size_t k = 0; k < part.size; k += char_size(part.data[k]))
            origin[at + k] = tree->bunsetsu[i].begin + parts[i].origin[k];
        at += part.size;
    }
    origin[size] = (uint32_t)tree->text.size;
    return (NormalText){{text, size}, origin};
}

static bool adopt_bunsetsu(const GivenTree *tree, Arena *arena, Sentence *sentence,
                           JitaiError **error)
{
    Bunsetsu *bunsetsu = ARENA_NEW(arena, Bunsetsu, tree->bunsetsu_count);
    Morpheme *morphemes = (Morpheme *)sentence->morphemes;
    uint32_t next = 0;
    for (uint32_t i = 0; i < tree->bunsetsu_count; i++) {
        uint32_t first = next;
        uint32_t end = given_end(tree, i);
        while (next < sentence->morpheme_count && morphemes[next].begin < end)
            next++;
        if (next == first)
            return FAIL(error, JITAI_ERROR_INPUT, "bunsetsu %u holds no word.", i);
        morphemes[first].begin = tree->bunsetsu[i].begin;
        bunsetsu[i] =
            (Bunsetsu){first, next - first, tree->bunsetsu[i].begin, end, tree->bunsetsu[i].head};
        bunsetsu[i].words = find_bunsetsu_words(morphemes, &bunsetsu[i]);
    }
    sentence->bunsetsu = bunsetsu;
    sentence->bunsetsu_count = tree->bunsetsu_count;
    return true;
}

bool tagger_tag_tree(Tagger *tagger, const GivenTree *tree, Arena *arena, Sentence *sentence,
                     JitaiError **error)
{
    NormalText normal = standardize(tagger, tree->text, arena);
    const bool *cuts = find_cuts(tree, normal, arena);
    if (!cuts) {
        normal = normalize_each_bunsetsu(tree, arena);
        cuts = find_cuts(tree, normal, arena);
    }
    tagger->count = 0;
    if (!tag_text(tagger, normal, cuts, error))
        return false;
    finish_morphemes(tagger, tree->text, arena, sentence);
    return adopt_bunsetsu(tree, arena, sentence, error);
}
