/* Quotes for an answer. They come from all over the corpus, so they are ordered first and then read
 * in one pass, which unpacks no block twice. */
#pragma once

#include "answer/answer.h"
#include "query/pairs/pairs.h"

typedef struct QuoteOrder QuoteOrder;

/* Sets the order's marks, in bytes of the document's text. False if it has no such place. */
typedef bool QuoteLocator(JitaiKnowledge *knowledge, const DocumentRecord *record,
                          const QuoteOrder *order, ByteRange marks[2]);

/* Marks the two events of the place. */
QuoteLocator locate_place;

struct QuoteOrder {
    QuoteLocator *locate;
    Place place; /* its document, and whatever else `locate` needs */
    int64_t term;
    Quote *quote;
};

typedef struct {
    JitaiKnowledge *knowledge;
    JitaiAnswer *answer;
    GArray *orders;
} Quoter;

/* Each gives a list of quotes, which are blank until quoter_finish. */

Datum quote_order(Quoter *quoter, QuoteOrder order);
Datum quote_place(Quoter *quoter, Place place);

/* The clearest sentence of each of the pair's first `most` documents. */
Datum quote_pair(Quoter *quoter, const StoredPair *pair, uint32_t most);

/* Reads the quotes and frees the orders. */
void quoter_finish(Quoter *quoter);

/* Where a slice of the document's text lies in it. */
static inline ByteRange record_range(const DocumentRecord *record, Text slice)
{
    uint32_t begin = slice.size ? (uint32_t)(slice.data - record->text.data) : 0;
    return (ByteRange){begin, begin + (uint32_t)slice.size};
}

/* The event's bunsetsu, from the argument just before it if there is one: バランスを崩し、 */
Text event_focus(const SentenceRecord *record, uint32_t event);
