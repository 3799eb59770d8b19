/* The values of one record of JSON, as a row. */
#pragma once

#include "input/table/row.h"

typedef struct {
    GPtrArray *values; /* a GString for each column */
    GArray *cells;
    size_t bytes;
} JsonRecord;

JsonRecord json_record_create(void);
void json_record_clear(JsonRecord *record);
void json_record_free(JsonRecord *record);

void json_record_add(JsonRecord *record, uint32_t column, Text text);

/* It lasts until the record changes. */
TableRow json_record_row(JsonRecord *record, uint64_t number);
