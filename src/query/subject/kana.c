/* Finds a word that was typed in kana by its sound. The tagger alone would pick among homophones
 * (転倒, 店頭, 点灯) without knowing the corpus. */
#include "query/subject/kana.h"

enum {
    SOUND_COUNT = 3,
    MOST_KANA_PER_KANJI = 4,
    MOST_CANDIDATES = 5000, /* the commonest; each is tagged */
};

typedef struct {
    Text sounds[SOUND_COUNT]; /* as typed, with する, and in plain form */
    GArray *candidates;       /* CountedText */
    CountedText best;
    Arena *arena;
} SoundSearch;

static bool is_kana(gunichar character)
{
    return (character >= U'ぁ' && character <= U'ゖ') ||
           (character >= U'ァ' && character <= U'ヶ') || character == U'ー';
}

static gunichar hiragana_of(gunichar character)
{
    return character >= U'ァ' && character <= U'ヶ' ? character - (U'ァ' - U'ぁ') : character;
}

static void append_hiragana(GString *out, Text text)
{
    for (size_t at = 0; at < text.size; at = (size_t)(g_utf8_next_char(text.data + at) - text.data))
        g_string_append_unichar(out, hiragana_of(g_utf8_get_char(text.data + at)));
}

static Text sound_of(Text kana, Arena *arena)
{
    g_autoptr(GString) sound = g_string_new(NULL);
    append_hiragana(sound, kana);
    return arena_copy(arena, text_of_buffer(sound));
}

/* Whether the text's kana stand in the sound in order, with room between them for its kanji. */
static bool may_read_as(Text text, Text sound)
{
    const char *next = sound.data;
    long kana = 0;
    long kanji = 0;
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        gunichar character = hiragana_of(g_utf8_get_char(at));
        if (!is_kana(character)) {
            kanji++;
            continue;
        }
        next = g_utf8_strchr(next, -1, character);
        if (!next)
            return false;
        next = g_utf8_next_char(next);
        kana++;
    }
    long left = g_utf8_strlen(sound.data, -1) - kana;
    return left >= kanji && left <= MOST_KANA_PER_KANJI * kanji;
}

static void consider(void *context, const StoredTerm *term)
{
    SoundSearch *search = context;
    if (term->documents <= search->best.documents ||
        term->text.size > MAX(search->sounds[1].size, search->sounds[2].size) ||
        !g_utf8_validate_len(term->text.data, term->text.size, NULL))
        return;
    for (int i = 0; i < SOUND_COUNT; i++) {
        if (may_read_as(term->text, search->sounds[i])) {
            CountedText spelling = {arena_copy(search->arena, term->text), term->documents};
            g_array_append_val(search->candidates, spelling);
            return;
        }
    }
}

static bool reads_as(Worker *worker, Text text, const SoundSearch *search)
{
    Sentence sentence;
    EventList events;
    if (!worker_analyze(worker, text, NULL, DEPTH_WORDS, &sentence, &events, NULL))
        return false;
    g_autoptr(GString) sound = g_string_new(NULL);
    for (uint32_t i = 0; i < sentence.morpheme_count; i++) {
        const Morpheme *morpheme = &sentence.morphemes[i];
        append_hiragana(sound,
                        morpheme->entry->unknown ? morpheme->surface : morpheme->entry->reading);
    }
    bool same = false;
    for (int i = 0; i < SOUND_COUNT; i++)
        same |= text_equal(text_of_buffer(sound), search->sounds[i]);
    return same;
}

static void search_kind(JitaiKnowledge *knowledge, Worker *worker, TermKind kind,
                        SoundSearch *search)
{
    GArray *candidates = g_array_set_size(search->candidates, 0);
    terms_each(knowledge, kind, TEXT(""), consider, search);
    counted_texts_sort(candidates);
    for (guint i = 0; i < MIN(candidates->len, MOST_CANDIDATES); i++) {
        if (reads_as(worker, g_array_index(candidates, CountedText, i).text, search)) {
            search->best = g_array_index(candidates, CountedText, i);
            return;
        }
    }
}

static bool is_spelled(JitaiKnowledge *knowledge, TermKind kind, uint64_t key, Text text)
{
    StoredTerm term;
    return term_fetch(knowledge, term_id(kind, key), &term) && text_equal(term.text, text);
}

Text kana_spelling(JitaiKnowledge *knowledge, Worker *worker, Text text, const Typed *typed,
                   Arena *arena)
{
    for (const char *at = text.data; at < text.data + text.size; at = g_utf8_next_char(at)) {
        if (!is_kana(g_utf8_get_char(at)))
            return TEXT("");
    }
    const Phrase *phrase = &typed->phrase;
    g_autoptr(GString) plain = g_string_new(NULL);
    phrase_print(phrase, phrase_all_items(phrase), plain);
    if (typed->is_event ? is_spelled(knowledge, TERM_FORM, phrase->form_key, text_of_buffer(plain))
                        : is_spelled(knowledge, TERM_NOUN, typed->noun_key, text))
        return TEXT("");
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(CountedText));
    Text sound = sound_of(text, arena);
    SoundSearch search = {
        {sound, arena_join(arena, sound, TEXT("する")), sound_of(text_of_buffer(plain), arena)},
        candidates,
        .arena = arena};
    for (TermKind kind = 0; kind < TERM_KIND_COUNT; kind++)
        search_kind(knowledge, worker, kind, &search);
    return search.best.text;
}
