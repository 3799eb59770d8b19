/* One typed value of an answer. It borrows what it points to. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* Bytes of a text; empty where there is nothing to mark. */
typedef struct {
    uint32_t begin;
    uint32_t end;
} ByteRange;

/* From the start of the earlier to the end of the later. */
static inline ByteRange range_union(ByteRange a, ByteRange b)
{
    if (a.begin == a.end || b.begin == b.end)
        return a.begin == a.end ? b : a;
    return (ByteRange){MIN(a.begin, b.begin), MAX(a.end, b.end)};
}

/* Words of a document, as written. */
typedef struct {
    uint32_t document;
    Text name;
    Text text;
    ByteRange marks[2]; /* the cause and the effect, or a pair's first and second event */
} Quote;

typedef enum {
    DATUM_EMPTY,
    DATUM_TEXT,
    DATUM_INTEGER,
    DATUM_REAL,
    DATUM_BOOLEAN,
    DATUM_QUOTE,
    DATUM_LIST,
    DATUM_RECORD, /* its column names the members */
} DatumType;

typedef struct Datum {
    uint8_t type;
    bool starred;   /* a count that is unusually high */
    bool is_term;   /* a text of jitai's own, which people read in their language */
    uint32_t count; /* of a text's bytes, or of items */
    union {
        const char *text;
        int64_t integer; /* also a boolean */
        double real;
        const Quote *quote;
        const struct Datum *items;
    };
} Datum;

#define NO_DATUM ((Datum){DATUM_EMPTY})

static inline Datum datum_exact_text(Text text)
{
    return (Datum){DATUM_TEXT, .count = (uint32_t)text.size, .text = text.data};
}

/* An empty text is no value. */
static inline Datum datum_text(Text text)
{
    return text.size ? datum_exact_text(text) : NO_DATUM;
}

static inline Datum datum_string(const char *string)
{
    return datum_text(text_of(string));
}

/* `text` is a whole string. */
static inline Datum datum_term(Datum text)
{
    text.is_term = text.type == DATUM_TEXT;
    return text;
}

static inline Datum datum_integer(int64_t number)
{
    return (Datum){DATUM_INTEGER, .integer = number};
}

static inline Datum datum_real(double number)
{
    return (Datum){DATUM_REAL, .real = number};
}

/* No value if `whole` is 0. */
static inline Datum datum_share(uint64_t part, uint64_t whole)
{
    return whole ? datum_real((double)part / (double)whole) : NO_DATUM;
}

static inline Datum datum_boolean(bool value)
{
    return (Datum){DATUM_BOOLEAN, .integer = value};
}

static inline Datum datum_list(const Datum *items, uint32_t count)
{
    return (Datum){DATUM_LIST, .count = count, .items = items};
}

static inline Text datum_as_text(Datum datum)
{
    return datum.type == DATUM_TEXT ? (Text){datum.text, datum.count} : TEXT("");
}

/* Blank if the list is empty. */
static inline Quote first_quote(Datum list)
{
    return list.count ? *list.items[0].quote : (Quote){0};
}
