/* Tells a line that was wrapped in mid-sentence from a heading, an item or a note without 。. */
#pragma once

#include "base/text.h"

/* Whether the sentence on the line that ends at `newline` goes on in the next line. It looks at the
 * line before and at most WRAP_LOOKAHEAD lines after, and never past a blank line. */
bool line_is_wrapped(Text text, size_t newline);

enum {
    WRAP_LOOKAHEAD = 12,
};
