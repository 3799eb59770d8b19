/* Finds what forms and logs put before a sentence: 【原因】, 原因：, 10:30. */
#pragma once

#include "base/text.h"

/* The end of the label in brackets at `at`; 0 if there is none, or the sentence goes on from it,
 * as in 【非常停止】を押した. */
size_t bracketed_label_end(Text text, size_t at);

bool starts_with_particle(Text text, size_t at);

/* Where the words start after any labels at `at`. A heading that stands alone is no label. */
size_t skip_labels(Text text, size_t at);

/* Whether the space at `space` sets a time or a date off from what follows: 10:30, 4/1, 10時30分.
 */
bool follows_stamp(Text text, size_t space);
