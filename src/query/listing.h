/* Lists documents with their own columns, so that a count can be opened to its reports. */
#pragma once

#include "query/inquiry.h"

typedef struct {
    const Inquiry *inquiry;
    AnswerTable *table;
    const FieldName *fields;
    uint32_t field_count;
    uint32_t own_count;
    bool is_plain;
    uint32_t first_text; /* the columns that hold the text follow each other from here */
    uint32_t text_count;
    Text *text_columns; /* their names in the input */
} DocumentListing;

/* A row has the document's name, the topic's `own` cells, its fields, a cell for each column of its
 * text, and its source. JSON has the text whole instead, with its parts and marks. */
DocumentListing listing_open(const Inquiry *inquiry, const AnswerColumn *own, uint32_t own_count);

/* For `query`: the topic's cells come after the text, which is one cell, and fields keep their
 * names before all others. */
DocumentListing listing_open_plain(const Inquiry *inquiry, const AnswerColumn *own,
                                   uint32_t own_count);

/* Counts one more row, and says whether `skip` and `top` let it in. Only then add it. */
bool listing_admits(DocumentListing *listing);

/* `marks` names the document; its `locate` may be NULL. Adding documents in their order unpacks
 * each block once. */
void listing_add(DocumentListing *listing, QuoteOrder marks, const Datum *own);
