/* Corrects the mistakes that MeCab's JUMAN model makes time and again. */
#pragma once

#include "syntax/lexicon.h"
#include "syntax/sentence.h"
#include "text/word_classes.h"

/* In the last field of a noun that is half of a word which the dictionary lacks: the 逆 and 走 of
 * 逆走. */
#define NOTE_BOUND_KANJI "造語成分"

/* In that of the 異常 that is cut out of 異常な｜し. */
#define NOTE_RECUT "再分割"

/* Returns how many morphemes are left, for it may join some. */
uint32_t mend_tags(TagLexicon *lexicon, const WordClasses *classes, Morpheme *morphemes,
                   uint32_t count, uint32_t written_size);
