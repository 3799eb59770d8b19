/* What travels between the steps of a ranking is never stored, so plain structs go as they lie in
 * memory. */
#pragma once

#include "base/bytes.h"

#define PLAIN_WRITE(out, value) text_append(out, (Text){(const char *)&(value), sizeof(value)})
#define PLAIN_READ(in, value) plain_read(in, &(value), sizeof(value))

static inline void plain_read(ByteReader *in, void *value, size_t size)
{
    Text bytes = bytes_take(in, size);
    if (bytes.size)
        memcpy(value, bytes.data, size);
    else
        memset(value, 0, size);
}
