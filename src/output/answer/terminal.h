/* Fits text to a terminal, where kana and kanji take two columns. Results live in the arena. */
#pragma once

#include "base/print.h"

/* One safe line: without the blanks around it, and with a space for each run of line breaks and
 * control characters. The functions below take such a line. */
Text terminal_line(Text text, Arena *arena);

unsigned terminal_width(Text line);

/* The longest start, or end, of the line that fits. */
Text terminal_head(Text line, unsigned width);
Text terminal_tail(Text line, unsigned width);

/* With … in place of what does not fit. */
Text terminal_cut(Text line, unsigned width, Arena *arena);

/* The line that `text` gives, cut to keep the bytes from `begin` to `end` in view, or else the two
 * ends of that span. A width of 0 cuts nothing. */
Text terminal_excerpt(Text text, size_t begin, size_t end, unsigned width, Arena *arena);

/* Appends the line, indented and ended; broken, at spaces if it can be, unless `width` is 0. */
void terminal_wrap(GString *out, Text line, unsigned indent, unsigned width);

void terminal_pad(GString *out, unsigned spaces);
