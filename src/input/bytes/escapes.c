/* Office writes what XML can't hold as _x000D_, and other programs often copy that out as it is. */
#include "input/bytes/escapes.h"

#include <unicode/utf16.h>

enum {
    ESCAPE_BYTES = sizeof "_x000D_" - 1,
};

/* The unit of UTF-16 that an escape at `at` stands for; -1 if there is none. */
static int escaped_unit(const char *at)
{
    if (at[0] != '_' || at[1] != 'x')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_BYTES - 1; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = 16 * unit + g_ascii_xdigit_value(at[i]);
    }
    return at[ESCAPE_BYTES - 1] == '_' ? unit : -1;
}

/* 𠮷 takes two escapes. */
static int escaped_character(const char *at)
{
    int unit = escaped_unit(at);
    if (!U16_IS_SURROGATE(unit))
        return unit;
    int trail = escaped_unit(at + ESCAPE_BYTES);
    return U16_IS_LEAD(unit) && U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(unit, trail) : -1;
}

static void undo_between(GString *value, size_t begin, int lowest, int highest)
{
    if (!strstr(value->str + begin, "_x"))
        return;
    size_t size = begin;
    for (size_t at = begin; at < value->len;) {
        int character = escaped_character(value->str + at);
        if (character < lowest || character > highest) {
            value->str[size++] = value->str[at++];
            continue;
        }
        at += (size_t)U16_LENGTH(character) * ESCAPE_BYTES;
        bool before_newline = value->str[at] == '\n' || escaped_unit(value->str + at) == '\n';
        if (character != '\r' || !before_newline)
            size += (size_t)g_unichar_to_utf8(character == '\r' ? '\n' : (gunichar)character,
                                              value->str + size);
    }
    g_string_truncate(value, size);
}

void escapes_undo(GString *value, size_t begin)
{
    undo_between(value, begin, 0, INT_MAX);
}

void append_without_leftovers(GString *out, Text text)
{
    size_t begin = out->len;
    text_append(out, text);
    undo_between(out, begin, '\t', '\r');
}
