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
