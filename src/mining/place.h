/* Where in the corpus a pair occurs. */
#pragma once

#include "base/bytes.h"

typedef struct {
    uint32_t document;
    uint32_t sentences[2]; /* within the document: of the pair's first event, and of its second */
    uint32_t heads[2];     /* within those sentences, the bunsetsu of each event */
} Place;

static inline void place_write(GString *out, Place place)
{
    bytes_put_number(out, place.document);
    for (int side = 0; side < 2; side++) {
        bytes_put_number(out, place.sentences[side]);
        bytes_put_number(out, place.heads[side]);
    }
}

/* False at the end of the list. */
static inline bool place_read(ByteReader *in, Place *place)
{
    if (!in->rest.size)
        return false;
    place->document = bytes_get_below(in, UINT32_MAX);
    for (int side = 0; side < 2; side++) {
        place->sentences[side] = bytes_get_below(in, UINT32_MAX);
        place->heads[side] = bytes_get_below(in, UINT32_MAX);
    }
    return !in->failed;
}
