/* Which words the chosen documents use. A row or a pair is named by its commonest wording in the
 * whole base, which may come from a document that a filter has excluded. */
#pragma once

#include "query/document_set.h"
#include "query/knowledge.h"

typedef struct {
    Map triples; /* of characters within words, by their hash */
} WordingStock;

/* Runs within a question. The words of the codebook are the user's own, and count as used. */
WordingStock wording_stock_read(JitaiKnowledge *knowledge, const DocumentSet *documents);
void wording_stock_add(WordingStock *stock, Text text);
void wording_stock_clear(WordingStock *stock);

/* Appends a ByteRange for each word that is not in stock. A word is a run of kanji, of katakana or
 * of letters and digits: endings in hiragana change between a sentence and a name. */
void wording_stock_find_strangers(const WordingStock *stock, Text text, GArray *ranges);
