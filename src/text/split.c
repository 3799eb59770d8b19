/* Cuts a document into sentences. */
#include "text/split.h"

#include "base/cut.h"
#include "text/brackets.h"
#include "text/label.h"
#include "text/wrap.h"

enum {
    /* About 2,000 characters. Text that runs on for longer is cut at a comma or a space. */
    SENTENCE_BYTES = 6000,
};

typedef struct {
    SentenceList list;
    size_t capacity;
    Arena *arena;
} Collector;

static void collect(Collector *collector, Text sentence)
{
    SentenceList *list = &collector->list;
    if (list->count == collector->capacity) {
        collector->capacity = MAX(4, 2 * collector->capacity);
        Text *larger = ARENA_NEW(collector->arena, Text, collector->capacity);
        if (list->count)
            memcpy(larger, list->sentences, list->count * sizeof *larger);
        list->sentences = larger;
    }
    list->sentences[list->count++] = sentence;
}

/* Moves past kana and kanji, U+3040 to U+9FFF, which never end a sentence, up to any ・. */
static size_t skip_words(Text text, size_t at, size_t limit)
{
    const guchar *bytes = (const guchar *)text.data;
    while (at + 3 <= limit &&
           (unsigned)(bytes[at] << 8 | bytes[at + 1]) - 0xe381 < 0xea00 - 0xe381 &&
           memcmp(bytes + at, "・", 3) != 0)
        at += 3;
    return at;
}

static bool is_stop(gunichar character)
{
    return char_in(char_narrow(character), U"。｡.!?‼⁉");
}

/* Whether the words at `at` take what came before as a quotation: 「雨だ。」と言った. */
static bool takes_quotation(Text text, size_t at)
{
    static const char *const OPENERS[] = {"ところ", "とても",   "とにかく", "とりあえず", "とくに",
                                          "となり", "ともかく", "とうとう", "でも",       "もう",
                                          "もし",   "はじめ",   "では"};
    Text rest = text_slice(text, at, text.size);
    if (!char_in(char_at(rest, 0), U"とっのがをはにでもや、，,等"))
        return text_starts_with(rest, TEXT("など")) || text_starts_with(rest, TEXT("なんて"));
    for (size_t i = 0; i < G_N_ELEMENTS(OPENERS); i++) {
        if (text_starts_with(rest, text_of(OPENERS[i])))
            return false;
    }
    return true;
}

/* Whether the dot between `at` and `after` is a full stop, unlike those of 2.5, No.1 and ア．. */
static bool dot_is_stop(Text sentence, size_t at, size_t after)
{
    gunichar previous = char_before(sentence, at);
    gunichar next = char_at(sentence, after);
    if (at <= sizeof "ア" || char_narrow(next) == '.' || char_narrow(previous) == '.')
        return false;
    if (char_is_hiragana(previous))
        return after - at > 1 || !char_is_latin(next) || g_unichar_isupper(next);
    if (char_is_japanese(previous) || is_closing_bracket(previous))
        return after - at > 1 || !char_is_alphanumeric(next);
    bool unit = g_unichar_islower(previous) || char_narrow(previous) == '%';
    return unit && after - at > 1 && (char_is_kanji(next) || char_is_hiragana(next));
}

/* Where the sentence ends if the mark at `at` ends it, with any marks that trail it; else 0. */
static size_t end_after_stop(Text sentence, size_t at)
{
    size_t end = at;
    gunichar mark = char_take(sentence, &end);
    gunichar previous = char_before(sentence, at);
    gunichar next = char_at(sentence, end);
    if (char_narrow(mark) == '.' && !dot_is_stop(sentence, at, end))
        return 0;
    if (mark < 0x80 && mark != '.' && char_is_alphanumeric(previous) && !char_is_blank(next))
        return 0; /* Yahoo!ニュース, a.cgi?id=1 */
    bool quoted = char_narrow(mark) != '.' && mark != U'。' && mark != U'｡';
    for (; !char_is_japanese(next) && (is_stop(next) || is_closing_bracket(next));
         next = char_at(sentence, end)) {
        quoted |= !is_stop(next);
        char_take(sentence, &end);
        if (end - at > BRACKET_BYTES)
            break;
    }
    bool reported = quoted || text_starts_with(text_slice(sentence, end, sentence.size),
                                               TEXT("という")); /* 危ない。という声 */
    return reported && takes_quotation(sentence, end) ? 0 : end;
}

static bool breaks_line(Text text, size_t begin, size_t end)
{
    for (size_t at = begin; at < end; at++) {
        if (text.data[at] == '\n' && !line_is_wrapped(text, at))
            return true;
    }
    return false;
}

/* Where to read on from the bracket at `open`. One that is part of a sentence is passed whole; a
 * quotation that stands alone, or runs over paragraphs, has sentences of its own. */
static size_t pass_bracket(Text text, size_t begin, size_t open, size_t inside)
{
    size_t end = bracket_end(text, open);
    if (!end || breaks_line(text, open, end))
        return inside;
    if (takes_quotation(text, end) || bracket_closer(char_at(text, end)))
        return open == begin && !takes_quotation(text, end) ? inside : end;
    if (open == begin)
        return inside;
    size_t closer = char_start(text, end - 1);
    bool ends_speech = char_at(text, open) == U'「' && is_stop(char_before(text, closer));
    return ends_speech ? char_start(text, closer - 1) : end;
}

static size_t forced_end(Text text, size_t begin, size_t limit)
{
    limit = char_start(text, limit);
    for (size_t at = limit; at > begin + SENTENCE_BYTES / 2; at = char_start(text, at - 1)) {
        if (char_in(char_before(text, at), U"、，, 　\n"))
            return at;
    }
    return limit;
}

/* A form on one line: 【現象】ポンプが停止【原因】軸受が摩耗. */
static bool starts_next_entry(Text sentence, size_t at)
{
    return at && char_at(sentence, at) == char_at(sentence, 0) &&
           bracketed_label_end(sentence, at) && bracketed_label_end(sentence, 0) &&
           skip_labels(text_slice(sentence, 0, at), 0) &&
           !is_closing_bracket(char_before(sentence, trim_end(text_slice(sentence, 0, at)).size));
}

/* A list on one line: ①足場が濡れていた②手すりがなかった, ・確認不足 ・照明が暗い. */
static bool starts_next_item(Text sentence, size_t at)
{
    gunichar first = char_at(sentence, 0);
    size_t after = at;
    gunichar mark = char_take(sentence, &after);
    if (!at || !char_is_bullet(mark) || !char_is_bullet(first) ||
        starts_with_particle(sentence, after) || char_is_bullet(char_at(sentence, after)))
        return false;
    gunichar previous = char_before(sentence, at);
    if (first >= U'①' && first <= U'⑳')
        return mark == first + 1 && !char_is_bullet(previous) && !char_in(previous, U"、と～");
    return mark == first && (char_is_blank(previous) || char_in(previous, U"たいるす"));
}

static size_t sentence_end(Text text, size_t begin)
{
    size_t limit = MIN(text.size, begin + SENTENCE_BYTES);
    Text sentence = text_slice(text, begin, text.size);
    size_t at = begin;
    while ((at = skip_words(text, at, limit)) < limit) {
        size_t here = at;
        gunichar character = char_take(text, &at);
        if (character == U'、' || char_is_alphanumeric(character))
            continue;
        if (character == '\n' && !line_is_wrapped(text, here))
            return here;
        if (starts_next_entry(sentence, here - begin) || starts_next_item(sentence, here - begin))
            return here;
        if (bracket_closer(character))
            at = pass_bracket(text, begin, here, at);
        size_t size = is_stop(character) ? end_after_stop(sentence, here - begin) : 0;
        if (size)
            return begin + size;
    }
    return limit == text.size ? limit : forced_end(text, begin, limit);
}

SentenceList split_sentences(Text document, bool by_line, Arena *arena)
{
    Collector collector = {.arena = arena};
    if (by_line) {
        while (document.size) {
            Text line = text_cut(&document, '\n');
            line.size -= text_ends_with(line, TEXT("\r"));
            if (!is_blank(line))
                collect(&collector, line);
        }
        return collector.list;
    }
    for (size_t at = 0; (at = skip_blanks(document, at)) < document.size;) {
        size_t end = sentence_end(document, at);
        collect(&collector, trim_end(text_slice(document, at, end)));
        at = end;
    }
    return collector.list;
}
