/* Tells a line that was wrapped in mid-sentence from a heading, an item or a note without 。. */
#include "text/wrap.h"

#include "base/characters.h"
#include "base/cut.h"

/* Widths are in columns, two to a kanji. */
enum {
    NARROWEST_MARGIN = 20,
    USUAL_MARGIN = 36,
    WIDER_THAN_HEADINGS = 60,
    WIDEST_MARGIN = 240,
    RAGGEDNESS = 3,
    MARGIN_LINES = 4,
    LINE_BYTES = 3 * WIDEST_MARGIN,
};

/* Editors break lines by columns, and scripts by characters: for them every character is wide. */
static int line_width(Text line, bool by_columns)
{
    int width = 0;
    for (size_t at = 0; at < line.size && width <= WIDEST_MARGIN;) {
        gunichar character = char_take(line, &at);
        bool narrow = character < 0x80 || (character >= U'｡' && character <= U'ﾟ');
        width += narrow && by_columns ? 1 : 2;
    }
    return width;
}

static Text line_ending_at(Text text, size_t end)
{
    size_t begin = end;
    while (begin && end - begin < LINE_BYTES && text.data[begin - 1] != '\n')
        begin--;
    return text_slice(text, char_start(text, begin), end);
}

static Text take_line(Text *rest)
{
    return trim_end(text_cut(rest, '\n'));
}

static bool holds_any(Text line, const gunichar *set)
{
    for (size_t at = 0; at < line.size;) {
        if (char_in(char_take(line, &at), set))
            return true;
    }
    return false;
}

bool line_ends_in_stop(Text line)
{
    return char_in(char_before(line, line.size), U"。．｡.！？!?");
}

bool line_ends_like_sentence(Text line)
{
    return char_in(char_before(line, line.size), U"ただるすいん");
}

bool line_opens_label(Text line)
{
    size_t at = skip_blanks(line, 0);
    gunichar character = char_take(line, &at);
    if (character == U'【')
        return true;
    for (int i = 0; i < 6 && char_is_kanji(character); i++)
        character = char_take(line, &at);
    return char_narrow(character) == ':';
}

/* ・足場, - 足場, 1. 足場, （２）足場, 【原因】, 原因：足場 */
bool line_opens_item(Text line)
{
    size_t at = skip_blanks(line, 0);
    gunichar first = char_take(line, &at);
    if (char_is_bullet(first) || char_in(char_narrow(first), U"#>-+"))
        return true;
    gunichar character = char_narrow(first) == '(' ? char_take(line, &at) : first;
    int digits = 0;
    for (; char_is_digit(character); digits++)
        character = char_take(line, &at);
    if (digits && digits <= 2)
        return char_in(char_narrow(character), U".) 　") && !char_is_digit(char_at(line, at));
    return line_opens_label(line);
}

/* 、転倒した; った。; が倒れた */
static bool cannot_open_sentence(Text line)
{
    size_t at = 0;
    gunichar first = char_take(line, &at);
    gunichar second = char_take(line, &at);
    return char_in(first, U"、。，．」』）をんっゃゅょーッャュョァィゥェォン々") ||
           (char_is_hiragana(first) && char_in(second, U"、。，．")) ||
           (char_in(first, U"がはにのでともへたてしる") && !char_is_hiragana(second));
}

bool line_must_go_on(Text line, Text next)
{
    return char_in(char_before(line, line.size), U"、，､「『（(") ||
           cannot_open_sentence(trim_blanks(next));
}

/* 作業員が, 脚立に乗って; but not the headings はじめに and 事故について. */
static bool ends_in_particle(Text line)
{
    static const char *const HEADING_ENDS[] = {"について", "はじめに",   "おわりに",  "終わりに",
                                               "とは",     "こと",       "もの",      "向けて",
                                               "まで",     "こんにちは", "こんばんは"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADING_ENDS); i++) {
        if (text_ends_with(line, text_of(HEADING_ENDS[i])))
            return false;
    }
    return char_in(char_before(line, line.size), U"がをにはのでとへもやてば") ||
           text_ends_with(line, TEXT("から")) || text_ends_with(line, TEXT("より"));
}

/* A run of lines with no full stop in it is a list of notes. */
static bool stop_follows(Text rest)
{
    for (int i = 0; i < WRAP_LOOKAHEAD; i++) {
        Text line = take_line(&rest);
        if (!line.size || (i && line_opens_item(line)))
            return false;
        if (line_ends_in_stop(line) || holds_any(line, U"。｡！？"))
            return true;
    }
    return false;
}

static bool wider_line_follows(Text rest, int width, bool by_columns)
{
    for (int i = 0; i < MARGIN_LINES; i++) {
        Text line = take_line(&rest);
        if (!line.size || line_width(line, by_columns) > width + RAGGEDNESS)
            return line.size;
    }
    return false;
}

/* Whether the line is as wide as its neighbours, as it is when an editor broke it. */
static bool reaches_margin(Text previous, Text line, Text following, bool by_columns)
{
    int width = line_width(line, by_columns);
    int previous_width = line_width(previous, by_columns);
    if (width < NARROWEST_MARGIN || width > WIDEST_MARGIN || previous_width > width + RAGGEDNESS ||
        wider_line_follows(following, width, by_columns))
        return false;
    Text next = take_line(&following);
    if (previous_width >= width - RAGGEDNESS && !line_ends_in_stop(previous))
        return true;
    if (line_width(next, by_columns) >= width - RAGGEDNESS && !line_ends_in_stop(next))
        return true;
    /* With no neighbour to show the margin, the words must look unfinished. */
    gunichar first = char_at(next, 0);
    if (char_in(char_before(line, line.size), U"ただるすい）)」】") && !char_is_hiragana(first))
        return false;
    return width >= WIDER_THAN_HEADINGS || holds_any(line, U"。") ||
           (holds_any(line, U"、，をが") && (width >= USUAL_MARGIN || char_is_hiragana(first)));
}

/* 現場において、ドラグ and ・ショベルで */
static bool parts_name(Text line, Text next)
{
    return text_starts_with(next, TEXT("・")) && char_is_katakana(char_at(next, strlen("・"))) &&
           char_is_katakana(char_before(line, line.size)) && holds_any(line, U"、，") &&
           !line_opens_item(line) && holds_any(next, U"、，。");
}

/* 高さ３．and ５ｍから; （２人死 and 亡） */
static bool parts_number_or_aside(Text line, Text next)
{
    size_t last = char_start(line, line.size - 1);
    if (char_narrow(char_at(line, last)) == '.')
        return char_is_digit(char_before(line, last)) && char_is_digit(char_at(next, 0));
    int open = 0;
    for (size_t at = 0; at < line.size;) {
        gunichar character = char_narrow(char_take(line, &at));
        open = MAX(0, open + (character == '(') - (character == ')'));
    }
    for (size_t at = 0; open && at < MIN(next.size, LINE_BYTES) && !line_ends_in_stop(line);) {
        gunichar character = char_narrow(char_take(next, &at));
        if (character == '(' || character == ')')
            return character == ')';
    }
    return false;
}

bool line_parts_word(Text line, Text next)
{
    return parts_name(line, next) ||
           (next.size && !line_opens_item(next) && parts_number_or_aside(line, next));
}

bool line_is_wrapped(Text text, size_t newline)
{
    Text whole_line = line_ending_at(text, newline);
    Text line = trim_end(whole_line);
    if (!line.size || text_ends_with(line, TEXT("。")))
        return false;
    Text following = text_slice(text, newline + 1, text.size);
    Text rest = following;
    Text next = take_line(&rest);
    if (line_parts_word(line, next))
        return true;
    if (!next.size || line_opens_item(next) || line_ends_in_stop(line))
        return false;
    if (line_must_go_on(line, next))
        return true;
    bool new_paragraph =
        char_at(next, 0) == U'　' && !line_opens_item(line) && char_at(line, 0) != U'　';
    if (new_paragraph || !stop_follows(following))
        return false;
    size_t begin = newline - whole_line.size;
    Text previous = begin ? trim_end(line_ending_at(text, char_start(text, begin - 1))) : TEXT("");
    return ends_in_particle(line) || reaches_margin(previous, line, following, true) ||
           reaches_margin(previous, line, following, false);
}
