/* Tells a line that was wrapped in mid-sentence from a heading, an item or a note without 。. */
#pragma once

#include "base/text.h"

/* Whether the sentence on the line that ends at `newline` goes on in the next line. It looks at the
 * line before and at most WRAP_LOOKAHEAD lines after, and never past a blank line. */
bool line_is_wrapped(Text text, size_t newline);

/* Whether the words alone show it: the line ends in a comma, or no sentence starts like the next.
 */
bool line_must_go_on(Text line, Text next);

/* Whether the break falls inside a number, a name or an aside, however the line seems to end. */
bool line_parts_word(Text line, Text next);

bool line_ends_in_stop(Text line);
/* 転倒した, 動かない, 動きません */
bool line_ends_like_sentence(Text line);

/* 【原因】, 原因： */
bool line_opens_label(Text line);
/* That, a bullet or a number. */
bool line_opens_item(Text line);

enum {
    WRAP_LOOKAHEAD = 12,
};
