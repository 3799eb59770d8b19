/* Turns values into text, whatever the locale. */
#include "base/print.h"

#include <math.h>

Text arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_copy(arena, text_of(text));
}

Text arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Text text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void append_integer(GString *out, int64_t number)
{
    char digits[24];
    char *at = digits + sizeof digits;
    uint64_t rest = (uint64_t)ABS(number);
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        *--at = '-';
    text_append(out, (Text){at, (size_t)(digits + sizeof digits - at)});
}

void append_real(GString *out, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    number = isfinite(number) ? number : 0;
    g_ascii_formatd(digits, sizeof digits, "%.15g", number);
    if (g_ascii_strtod(digits, NULL) != number)
        g_ascii_dtostr(digits, sizeof digits, number);
    g_string_append(out, digits);
    if (!strpbrk(digits, ".e"))
        g_string_append(out, ".0");
}

Text valid_text(Text text, Arena *arena)
{
    /* GLib refuses a NUL, which a document may hold. */
    const char *at = text.data;
    const char *end = text.size ? text.data + text.size : at;
    while (at < end && !g_utf8_validate_len(at, (size_t)(end - at), &at)) {
        if (*at++) {
            g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)text.size);
            return arena_copy(arena, text_of(valid));
        }
    }
    return text;
}

void append_escape(GString *out, gunichar character)
{
    static const char characters[] = "\"\\\n\r\t";
    const char *known = character && character < 0x80 ? strchr(characters, (int)character) : NULL;
    if (known)
        g_string_append_printf(out, "\\%c", "\"\\nrt"[known - characters]);
    else
        g_string_append_printf(out, "\\u%04x", character);
}
