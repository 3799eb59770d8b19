/* The words of a text, as the search for people's names sees what stands around one. */
#include "workbench/snapshot/names/words.h"

#include "base/characters.h"

enum {
    LONGEST_PIECE = 3000, /* bytes that are tagged at once */
};

static bool has_category(const Entry *entry, Category category)
{
    return entry->categories >> category & 1;
}

static NameWord read_word(const Entry *entry, Text text, ByteRange range)
{
    Text written = text_slice(text, range.begin, range.end);
    bool is_facility = has_category(entry, CATEGORY_FACILITY);
    return (NameWord){
        range,
        written,
        code_points_before(&(CodePoints){written}, written.size),
        .is_noun = (entry->pos == POS_NOUN && entry->subpos < SUBPOS_NUMERAL &&
                    char_is_japanese(char_at(written, 0))) ||
                   entry->pos == POS_PREFIX,
        .is_role =
            has_category(entry, CATEGORY_PERSON) || text_find(entry->semantics, TEXT("人名末尾")),
        .is_body =
            is_facility || has_category(entry, CATEGORY_ORGANIZATION) || entry->pos == POS_SUFFIX,
        .ends_place = is_facility || text_find(entry->semantics, TEXT("地名末尾")) ||
                      text_find(entry->semantics, TEXT("組織名末尾")),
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

/* The tagger passes over labels and what stands in brackets, so the text is cut at them. */
static bool ends_piece(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_OPEN_PUNCTUATION || type == G_UNICODE_CLOSE_PUNCTUATION ||
           char_in(character, U"。:：\n<>＜＞");
}

const NameWord *name_words_read(Worker *worker, Text text, Arena *arena, JitaiError **error)
{
    g_autoptr(GArray) words = g_array_new(FALSE, TRUE, sizeof(NameWord));
    g_array_set_size(words, 2);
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
    return (NameWord *)memcpy(copy, words->data, words->len * sizeof *copy) + 2;
}
