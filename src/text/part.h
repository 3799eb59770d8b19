/* A stretch of a document's text that came from one cell. Nothing is read across two parts. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef enum {
    PART_TEXT,    /* tells what happened */
    PART_CAUSE,   /* tells why */
    PART_MEASURE, /* tells what was done about it, which is no part of what happened */
    PART_ROLE_COUNT,
} PartRole;

typedef struct {
    uint32_t begin; /* in bytes of the document's text */
    uint32_t end;
    PartRole role;
    Text column; /* its name; empty where the input has no columns */
} Part;

static inline Text part_slice(const Part *part, Text document)
{
    return text_slice(document, part->begin, part->end);
}

/* The part that holds the byte at `offset`. `parts` are in the text's order, and one at least. */
static inline const Part *part_at(const Part *parts, uint32_t count, size_t offset)
{
    const Part *part = parts;
    while (part + 1 < parts + count && part[1].begin <= offset)
        part++;
    return part;
}
