/* Fits text to a terminal. */
#include "output/answer/terminal.h"

enum {
    LONGEST_WORD = 32, /* bytes; a line breaks inside a longer run */
    NARROWEST_LINE = 8,
};

static const Text ellipsis = TEXT_CELL("…");

/* Most of a table, and quicker to tell by their first bytes than through Unicode's tables. */
static bool is_kana_or_kanji(const char *at)
{
    const guchar *bytes = (const guchar *)at;
    if (bytes[0] == 0xE3)
        return bytes[1] == 0x81 ? bytes[2] > 0x80
                                : bytes[1] == 0x83 || (bytes[1] == 0x82 && bytes[2] < 0x97);
    return bytes[0] >= 0xE5 && bytes[0] <= 0xE9;
}

static bool is_blank(const char *at)
{
    if (g_ascii_isgraph(*at) || is_kana_or_kanji(at))
        return false;
    return g_unichar_iscntrl(g_utf8_get_char(at)) || g_unichar_isspace(g_utf8_get_char(at));
}

Text terminal_line(Text text, Arena *arena)
{
    text = valid_text(text, arena);
    char *line = arena_alloc(arena, text.size + 1);
    size_t size = 0;
    bool after_blank = false;
    for (size_t at = 0, next; at < text.size; at = next) {
        next = (size_t)(g_utf8_next_char(text.data + at) - text.data);
        bool blank = is_blank(text.data + at);
        if (!blank && after_blank && size)
            line[size++] = ' ';
        for (size_t i = at; i < next && !blank; i++)
            line[size++] = text.data[i];
        after_blank = blank;
    }
    line[size] = '\0';
    return (Text){line, size};
}

static unsigned width_at(const char *at)
{
    if (is_kana_or_kanji(at))
        return 2;
    if ((guchar)*at < 0x80)
        return 1;
    gunichar character = g_utf8_get_char(at);
    return g_unichar_iszerowidth(character) ? 0 : 1 + (unsigned)g_unichar_iswide(character);
}

unsigned terminal_width(Text line)
{
    unsigned width = 0;
    for (size_t at = 0; at < line.size; at = (size_t)(g_utf8_next_char(line.data + at) - line.data))
        width += width_at(line.data + at);
    return width;
}

Text terminal_head(Text line, unsigned width)
{
    size_t size = 0;
    for (unsigned used = 0; size < line.size && (used += width_at(line.data + size)) <= width;)
        size = (size_t)(g_utf8_next_char(line.data + size) - line.data);
    return text_slice(line, 0, size);
}

Text terminal_tail(Text line, unsigned width)
{
    size_t begin = line.size;
    for (unsigned used = 0; begin;) {
        const char *previous = g_utf8_prev_char(line.data + begin);
        used += width_at(previous);
        if (used > width)
            break;
        begin = (size_t)(previous - line.data);
    }
    return text_slice(line, begin, line.size);
}

Text terminal_cut(Text line, unsigned width, Arena *arena)
{
    if (terminal_head(line, width).size == line.size)
        return line;
    return arena_join(arena, terminal_head(line, MAX(width, 1) - 1), ellipsis);
}

Text terminal_excerpt(Text text, size_t begin, size_t end, unsigned width, Arena *arena)
{
    Text whole = terminal_line(text, arena);
    if (!width || terminal_width(whole) <= width)
        return whole;
    end = MIN(end, text.size);
    begin = MIN(begin, end);
    Text before = terminal_line(text_slice(text, 0, begin), arena);
    Text span = terminal_line(text_slice(text, begin, end), arena);
    Text after = terminal_line(text_slice(text, end, text.size), arena);
    unsigned room = MAX(width, NARROWEST_LINE) - 2;
    if (terminal_width(span) > room) {
        Text head = arena_join(arena, terminal_head(span, room / 2), ellipsis);
        span = arena_join(arena, head, terminal_tail(span, room - terminal_width(head)));
    }
    room -= terminal_width(span);
    /* In Japanese, what a predicate needs comes before it. */
    Text left = terminal_tail(before, room - MIN(room / 4, terminal_width(after)));
    Text right = terminal_head(after, room - terminal_width(left));
    if (left.size < before.size)
        left = arena_join(arena, ellipsis, left);
    if (right.size < after.size)
        right = arena_join(arena, right, ellipsis);
    return arena_join(arena, arena_join(arena, left, span), right);
}

void terminal_pad(GString *out, unsigned spaces)
{
    size_t start = out->len;
    g_string_set_size(out, start + spaces);
    memset(out->str + start, ' ', spaces);
}

/* Japanese breaks beside any wide character, but not after 「 nor before 。, 」, っ or ー. */
static bool may_break_before(const char *at)
{
    const char *previous = g_utf8_prev_char(at);
    switch (g_unichar_break_type(g_utf8_get_char(at))) {
    case G_UNICODE_BREAK_CLOSE_PUNCTUATION:
    case G_UNICODE_BREAK_CLOSE_PARANTHESIS:
    case G_UNICODE_BREAK_EXCLAMATION:
    case G_UNICODE_BREAK_NON_STARTER:
    case G_UNICODE_BREAK_CONDITIONAL_JAPANESE_STARTER:
        return false;
    default:
        return (width_at(previous) == 2 || width_at(at) == 2) &&
               g_unichar_break_type(g_utf8_get_char(previous)) != G_UNICODE_BREAK_OPEN_PUNCTUATION;
    }
}

/* At a space or after 、 or 。, which keeps an option or a list's item whole, with its (count). */
static bool is_pause(const char *at)
{
    gunichar previous = g_utf8_get_char(g_utf8_prev_char(at));
    return *at == ' ' ? at[1] != '('
                      : (previous == U'、' || previous == U'。') && may_break_before(at);
}

/* The last place at which `allows` holds, near the end of a line that is full after `size` bytes;
 * else 0. */
static size_t find_break(Text line, size_t size, bool (*allows)(const char *at))
{
    const char *full = line.data + size;
    for (const char *at = full; at > line.data && full - at < LONGEST_WORD;
         at = g_utf8_prev_char(at)) {
        if (allows(at))
            return (size_t)(at - line.data);
    }
    return 0;
}

void terminal_wrap(GString *out, Text line, unsigned indent, unsigned width)
{
    do {
        Text part = line;
        if (width)
            part = terminal_head(line, MAX(width, indent + NARROWEST_LINE) - indent);
        if (part.size < line.size) {
            size_t end = find_break(line, part.size, is_pause);
            end = end ? end : find_break(line, part.size, may_break_before);
            part.size = end ? end : part.size;
        }
        terminal_pad(out, part.size ? indent : 0);
        text_append(out, part);
        g_string_append_c(out, '\n');
        bool at_space = part.size < line.size && line.data[part.size] == ' ';
        line = text_slice(line, part.size + at_space, line.size);
    } while (line.size);
}
