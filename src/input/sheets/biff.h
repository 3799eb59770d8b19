/* Walks the records of an xls file, which [MS-XLS] calls BIFF8. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef enum {
    BIFF_FORMULA = 0x06,
    BIFF_END = 0x0a,
    BIFF_DATE_1904 = 0x22,
    BIFF_PASSWORD = 0x2f,
    BIFF_CONTINUE = 0x3c,
    BIFF_COLUMNS = 0x7d,
    BIFF_SHEET = 0x85,
    BIFF_SHORT_NUMBERS = 0xbd,
    BIFF_RICH_LABEL = 0xd6,
    BIFF_STYLE = 0xe0,
    BIFF_MERGES = 0xe5,
    BIFF_STRINGS = 0xfc,
    BIFF_SHARED_LABEL = 0xfd,
    BIFF_NUMBER = 0x203,
    BIFF_LABEL = 0x204,
    BIFF_BOOLEAN_OR_ERROR = 0x205,
    BIFF_FORMULA_TEXT = 0x207,
    BIFF_ROW = 0x208,
    BIFF_SHORT_NUMBER = 0x27e,
    BIFF_FORMAT = 0x41e,
    BIFF_BEGIN = 0x809,
} BiffType;

typedef struct {
    Text rest; /* the records to come */
    Text data; /* what is unread of the current one */
    uint32_t type;
    bool broken; /* a read went past the end, and gave zeros */
} Biff;

/* Moves to the next record; false once the walk is broken. */
bool biff_next(Biff *biff);

/* These run on into the records that continue the current one. An integer has up to 8 bytes. */
uint64_t biff_integer(Biff *biff, int size);
void biff_skip(Biff *biff, uint64_t size);

/* Appends a string whose length takes `length_size` bytes, without its fonts and furigana. */
void biff_string(Biff *biff, int length_size, GString *out);

/* Whether the record, with those that continue it, has been read to its end. */
bool biff_exhausted(const Biff *biff);
