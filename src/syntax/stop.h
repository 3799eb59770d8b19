/* Finds where a statement ends inside a sentence: at the 。 within a quotation, or at a space or a
 * mark that the writer uses as one. No bunsetsu runs over it, and no argument reaches across. */
#pragma once

#include "syntax/sentence.h"

/* Whether a new statement starts with the morpheme at `index`, which follows a mark. */
bool mark_is_stop(const Morpheme *morphemes, uint32_t index);

/* The same of a noun right after another word, where a line's end was lost: 指示不足｜手順書の不備.
 */
bool gap_is_stop(const Morpheme *next);

/* The same of any morpheme. */
static inline bool follows_stop(const Morpheme *morphemes, uint32_t index)
{
    if (index < 2)
        return false;
    const Entry *before = morphemes[index - 1].entry;
    if (before->pos == POS_SPECIAL)
        return mark_is_stop(morphemes, index);
    return before->subpos == SUBPOS_VERBAL_NOUN && morphemes[index].entry->pos == POS_NOUN &&
           gap_is_stop(morphemes + index);
}
