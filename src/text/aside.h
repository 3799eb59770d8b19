/* Finds what stands in a sentence but is no part of its grammar. Each function returns the end of
 * the thing that starts at byte `at`, or 0 if none does. */
#pragma once

#include "base/text.h"

/* A parenthetical, a ruby, an editor's ［＃note］ or markup. */
size_t aside_end(Text written, size_t at, bool opens_sentence);

/* An emoji, a face, laughter, an address, a hashtag or the mark of a list's item. It parts words as
 * a space does. */
size_t ornament_end(Text text, size_t at);

/* The sign with which a note tells that something was found or not: 骨折（－）, 出血：あり. */
size_t finding_end(Text text, size_t at, bool *found);

/* Where the words start after a list's bullet or number: ・足場, - 足場, １．足場. */
size_t skip_item_mark(Text text);
