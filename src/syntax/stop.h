/* Finds where a statement ends inside a sentence: at the 。 within a quotation, or at a space or a
 * mark that the writer uses as one. No bunsetsu runs over it, and no argument reaches across. */
#pragma once

#include "syntax/sentence.h"

/* Whether a new statement starts with the morpheme at `index`, which follows a mark. */
bool mark_is_stop(const Morpheme *morphemes, uint32_t index);

/* The same of any morpheme. */
static inline bool follows_stop(const Morpheme *morphemes, uint32_t index)
{
    return index > 1 && morphemes[index - 1].entry->pos == POS_SPECIAL &&
           mark_is_stop(morphemes, index);
}
