/* Quotes a sentence and its source under a row of a table for people, cut around what matters. */
#pragma once

#include "output/table.h"
#include "query/pairs/pairs.h"

/* `focus` is a slice of `text`. */
Text cite_sentence(Text name, Text text, Text focus, const Output *output, Arena *arena);
Text cite_place(JitaiKnowledge *knowledge, Place place, const Output *output, Arena *arena);

/* Adds as details the clearest sentence of each of the pair's first `most` documents. */
void cite_pair(JitaiKnowledge *knowledge, const StoredPair *pair, uint32_t most, Table *table,
               const Output *output);

/* The event's bunsetsu, from the argument just before it if there is one: バランスを崩し、 */
Text event_focus(const SentenceRecord *record, uint32_t event);
