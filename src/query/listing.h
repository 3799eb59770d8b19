/* Lists documents with their own columns, so that a count can be opened to its reports. */
#pragma once

#include "query/inquiry.h"

/* A row has the document's name, the topic's `leading` cells, its fields, its text, and the rest of
 * the topic's cells. */
typedef struct {
    const Inquiry *inquiry;
    AnswerTable *table;
    const FieldName *fields;
    uint32_t field_count;
    uint32_t leading;
    uint32_t own_count;
} DocumentListing;

/* Where a field has the name of one of `own`, a leading one keeps it, and any other gives way. */
DocumentListing listing_open(const Inquiry *inquiry, const AnswerColumn *own, uint32_t own_count,
                             uint32_t leading);

/* Counts one more row, and says whether `skip` and `top` let it in. Only then add it. */
bool listing_admits(DocumentListing *listing);

/* Adding documents in their order unpacks each block once. */
void listing_add(DocumentListing *listing, uint32_t document, const Datum *own);
