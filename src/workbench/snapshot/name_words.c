/* The words of a text, as the search for people's names sees them. */
#include "workbench/snapshot/name_words.h"

#include "base/characters.h"

enum {
    LONGEST_PIECE = 3000, /* bytes that are tagged at once */
};

static const char *const HONORIFICS[] = {"さん", "様",     "さま", "氏",   "君", "くん",
                                         "殿",   "ちゃん", "サン", "先生", NULL};

static bool is_honorific(Text text)
{
    bool found = false;
    for (const char *const *honorific = HONORIFICS; *honorific; honorific++)
        found |= text_equal(text, text_of(*honorific));
    return found;
}

static bool has_category(const Entry *entry, Category category)
{
    return entry->categories >> category & 1;
}

static NameWordKind classify(const Entry *entry, Text text, uint32_t length)
{
    gunichar first = char_at(text, 0);
    bool is_piece = length == 1 && (char_is_kanji(first) || char_in(first, U"々ノヶケ"));
    if (is_honorific(text))
        return entry->subpos == SUBPOS_ADVERBIAL_NOUN ? NAME_WORD_OTHER : NAME_WORD_HONORIFIC;
    if (!entry->unknown && text_find(entry->semantics, TEXT("人名:日本")))
        return NAME_WORD_PERSON;
    if (!char_is_japanese(first) || (entry->pos != POS_NOUN && !is_piece))
        return NAME_WORD_OTHER;
    bool is_role =
        has_category(entry, CATEGORY_PERSON) || text_find(entry->semantics, TEXT("人名末尾"));
    if (is_piece)
        return NAME_WORD_PIECE;
    if (is_role)
        return NAME_WORD_ROLE;
    bool is_proper =
        entry->subpos >= SUBPOS_PROPER_NOUN && entry->subpos <= SUBPOS_ORGANIZATION_NAME;
    if (is_proper || entry->unknown || text_find(entry->semantics, TEXT("自動獲得")))
        return NAME_WORD_PROPER;
    return entry->subpos < SUBPOS_NUMERAL ? NAME_WORD_COMMON : NAME_WORD_OTHER;
}

static NameWord read_word(const Entry *entry, Text text, ByteRange range)
{
    Text written = text_slice(text, range.begin, range.end);
    uint32_t length = code_points_before(&(CodePoints){written}, written.size);
    return (NameWord){
        classify(entry, written, length),
        range,
        written,
        length,
        .ends_place = text_find(entry->semantics, TEXT("地名末尾")) ||
                      text_find(entry->semantics, TEXT("組織名末尾")) ||
                      has_category(entry, CATEGORY_FACILITY),
        .is_addressee = has_category(entry, CATEGORY_PERSON) || entry->pos == POS_SUFFIX ||
                        has_category(entry, CATEGORY_ORGANIZATION) ||
                        has_category(entry, CATEGORY_FACILITY),
        .is_particle = entry->pos == POS_PARTICLE,
    };
}

static bool read_piece(Worker *worker, Text text, ByteRange piece, GArray *words,
                       JitaiError **error)
{
    Sentence sentence;
    EventList events;
    if (!worker_analyze(worker, text_slice(text, piece.begin, piece.end), NULL, DEPTH_WORDS,
                        &sentence, &events, error))
        return false;
    for (uint32_t i = 0; i < sentence.morpheme_count; i++) {
        const Morpheme *morpheme = &sentence.morphemes[i];
        uint32_t begin = piece.begin + morpheme->begin;
        uint32_t end =
            i + 1 < sentence.morpheme_count ? piece.begin + morpheme[1].begin : piece.end;
        Text written = trim_end(text_slice(text, begin, MAX(begin, end)));
        NameWord word =
            read_word(morpheme->entry, text, (ByteRange){begin, begin + (uint32_t)written.size});
        g_array_append_vals(words, &word, written.size > 0);
    }
    return true;
}

/* The tagger passes over what stands in brackets, so the text is cut at them. */
static bool ends_piece(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_OPEN_PUNCTUATION || type == G_UNICODE_CLOSE_PUNCTUATION ||
           char_in(character, U"。\n<>＜＞");
}

const NameWord *name_words_read(Worker *worker, Text text, Arena *arena, JitaiError **error)
{
    g_autoptr(GArray) words = g_array_new(FALSE, TRUE, sizeof(NameWord));
    g_array_set_size(words, 1);
    ByteRange piece = {0};
    for (size_t at = 0; at < text.size;) {
        uint32_t begin = (uint32_t)at;
        bool ends = ends_piece(char_take(text, &at));
        piece.end = ends ? begin : (uint32_t)at;
        if (!ends && at < text.size && at - piece.begin < LONGEST_PIECE)
            continue;
        if (!is_blank(text_slice(text, piece.begin, piece.end)) &&
            !read_piece(worker, text, piece, words, error))
            return NULL;
        NameWord mark = {.range = {begin, (uint32_t)at}, text_slice(text, begin, at), 1};
        g_array_append_vals(words, &mark, ends);
        piece.begin = (uint32_t)at;
    }
    g_array_set_size(words, words->len + 1);
    NameWord *copy = ARENA_NEW(arena, NameWord, words->len);
    return (NameWord *)memcpy(copy, words->data, words->len * sizeof *copy) + 1;
}
