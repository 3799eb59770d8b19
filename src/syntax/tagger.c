/* Tags a sentence, under the constraints of a given tree and of the user's words. */
#include "syntax/tagger.h"

#include "base/characters.h"
#include "base/prefetch.h"
#include "syntax/lexicon.h"
#include "syntax/mend.h"

/* What the tagger reads in place of text of which normalising leaves nothing, as of （笑）. */
#define PLACEHOLDER "＊"

struct Tagger {
    const Dictionary *dictionary;
    Lattice *lattice;
    TagLexicon lexicon;
    Morpheme *morphemes;
    size_t count;
    size_t capacity;
};

/* As much of a sentence's normalised text as one search takes. */
typedef struct {
    Text text;
    const uint32_t *origin;
    const bool *cuts; /* for each byte, whether a morpheme must start there; may be NULL */
} TextStretch;

Tagger *tagger_create(const Dictionary *dictionary)
{
    Tagger *tagger = g_new0(Tagger, 1);
    tagger->dictionary = dictionary;
    tagger->lattice = lattice_create(&dictionary->index);
    lexicon_init(&tagger->lexicon, &dictionary->index);
    return tagger;
}

void tagger_destroy(Tagger *tagger)
{
    if (!tagger)
        return;
    lattice_destroy(tagger->lattice);
    lexicon_free(&tagger->lexicon);
    g_free(tagger->morphemes);
    g_free(tagger);
}

static void add_morpheme(Tagger *tagger, const Entry *entry, Text surface, uint32_t begin)
{
    if (tagger->count == tagger->capacity) {
        tagger->capacity = 2 * tagger->capacity + 64;
        tagger->morphemes = g_renew(Morpheme, tagger->morphemes, tagger->capacity);
    }
    /* The entry is first read for the lemma, once all are found and on their way from memory. */
    tagger->morphemes[tagger->count++] = (Morpheme){entry, surface, .begin = begin};
    prefetch_bytes(entry, sizeof *entry);
}

static void add_path(Tagger *tagger, const TextStretch *stretch, BestPath path)
{
    for (const PathWord *word = path.words; word < path.words + path.count; word++) {
        Text surface = text_slice(stretch->text, word->begin, word->end);
        const Entry *entry =
            word->unknown ? lexicon_find_unknown(&tagger->lexicon, word->token, char_at(surface, 0))
                          : lexicon_find(&tagger->lexicon, word->token);
        add_morpheme(tagger, entry, surface, stretch->origin[word->begin]);
    }
}

static bool is_cut_inside(const TextStretch *stretch, size_t begin, size_t end)
{
    return stretch->cuts && memchr(stretch->cuts + begin + 1, true, end - begin - 1);
}

/* The size of the user's word that starts at byte `at`, within `word`; or 0. One that is only a
 * part of a word of the dictionary is no match: 京都 in 東京都. */
static size_t match_word(const Tagger *tagger, const TextStretch *stretch, const PathWord *word,
                         size_t at)
{
    Text rest = text_slice(stretch->text, at, stretch->text.size);
    size_t size = dictionary_match_word(tagger->dictionary, rest);
    if (!size || (at + size <= word->end && !word->unknown) ||
        is_cut_inside(stretch, at, at + size))
        return 0;
    return size;
}

/* Makes one noun of each user's word along the path; false if there is none. */
static bool bind_words(const Tagger *tagger, const TextStretch *stretch, BestPath path,
                       uint8_t *bounds)
{
    bool found = false;
    size_t at = 0;
    for (const PathWord *word = path.words; word < path.words + path.count; word++) {
        while (at < word->end) {
            size_t size = match_word(tagger, stretch, word, at);
            if (size) {
                bounds[at] = BOUND_NOUN;
                bounds[at + size] = BOUND_CUT;
            }
            found |= size > 0;
            at += size ? size : char_size(stretch->text.data[at]);
        }
    }
    return found;
}

static bool crosses_cut(const TextStretch *stretch, BestPath path)
{
    for (uint32_t i = 0; stretch->cuts && i < path.count; i++) {
        if (is_cut_inside(stretch, path.words[i].begin, path.words[i].end))
            return true;
    }
    return false;
}

/* Tags freely first. Where that breaks no constraint it stands, so a tree of our own reads back
 * to the very morphemes that it was made from. */
static BestPath find_path(const Tagger *tagger, const TextStretch *stretch)
{
    BestPath path = lattice_search(tagger->lattice, stretch->text, NULL);
    if (!tagger->dictionary->words.count && !crosses_cut(stretch, path))
        return path;
    uint8_t bounds[SPOTTED_BYTES + 1] = {BOUND_FREE};
    if (bind_words(tagger, stretch, path, bounds))
        path = lattice_search(tagger->lattice, stretch->text, bounds);
    if (!crosses_cut(stretch, path))
        return path;
    for (size_t at = 0; stretch->cuts && at < stretch->text.size; at++) {
        if (stretch->cuts[at] && bounds[at] == BOUND_FREE)
            bounds[at] = BOUND_CUT;
    }
    return lattice_search(tagger->lattice, stretch->text, bounds);
}

/* Ends a stretch after its last mark or を, which no word runs across; failing that, anywhere. */
static size_t stretch_size(Text text)
{
    if (text.size <= SPOTTED_BYTES)
        return text.size;
    size_t limit = char_start(text, SPOTTED_BYTES);
    for (size_t at = limit; at > SPOTTED_BYTES / 2; at = char_start(text, at - 1)) {
        if (char_in(char_before(text, at), U"、。　を"))
            return at;
    }
    return limit;
}

static void tag_text(Tagger *tagger, NormalText normal, const bool *cuts)
{
    tagger->count = 0;
    for (size_t at = 0; at < normal.text.size;) {
        size_t size = stretch_size(text_slice(normal.text, at, normal.text.size));
        TextStretch stretch = {text_slice(normal.text, at, at + size), normal.origin + at,
                               cuts ? cuts + at : NULL};
        add_path(tagger, &stretch, find_path(tagger, &stretch));
        at += size;
    }
    if (!tagger->count)
        add_morpheme(tagger, lexicon_coin(&tagger->lexicon, TEXT("特殊,記号,*,*,*,*,*")),
                     TEXT(PLACEHOLDER), 0);
}

static Sentence finish_morphemes(Tagger *tagger, Text written, Arena *arena)
{
    Morpheme *morphemes = ARENA_NEW(arena, Morpheme, tagger->count);
    for (size_t i = 0; i < tagger->count; i++) {
        const Entry *entry = tagger->morphemes[i].entry;
        morphemes[i] = tagger->morphemes[i];
        morphemes[i].lemma = entry->unknown ? morphemes[i].surface : entry->lemma;
        prefetch_line(entry->features.data);
    }
    morphemes[0].begin = 0;
    uint32_t count = mend_tags(&tagger->lexicon, &tagger->dictionary->classes, morphemes,
                               (uint32_t)tagger->count);
    return (Sentence){written, morphemes, count};
}

static NormalText standardize(const Tagger *tagger, Text written, Arena *arena)
{
    return respell(&tagger->dictionary->respellings, tagger->lattice,
                   normalize_for_tagger(written, arena), arena);
}

Sentence tagger_tag(Tagger *tagger, Text written, Arena *arena)
{
    tag_text(tagger, standardize(tagger, written, arena), NULL);
    return finish_morphemes(tagger, written, arena);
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
    tag_text(tagger, normal, cuts);
    *sentence = finish_morphemes(tagger, tree->text, arena);
    return adopt_bunsetsu(tree, arena, sentence, error);
}
