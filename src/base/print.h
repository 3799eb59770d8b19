/* Turns values into text, whatever the locale. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

Text arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
Text arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

void append_integer(GString *out, int64_t number);

/* Digits enough to read back the same number; 0 if it is not finite. */
void append_real(GString *out, double number);

/* The text itself if it is UTF-8. A file's name, or a damaged base, may hold anything. */
Text valid_text(Text text, Arena *arena);

/* The size of the text's first character if a terminal would obey it or a reader break a line at
 * it, as Python's splitlines does at U+2028; else 0. */
static inline size_t control_size(Text text)
{
    const guchar *at = (const guchar *)text.data;
    if (*at < 0x20 || *at == 0x7f)
        return 1;
    if (*at == 0xC2)
        return text.size >= 2 && at[1] < 0xA0 ? 2 : 0;
    return *at == 0xE2 && text.size >= 3 && at[1] == 0x80 && (at[2] | 1) == 0xA9 ? 3 : 0;
}

/* As JSON writes it: \n, \", \u001b. */
void append_escape(GString *out, gunichar character);
