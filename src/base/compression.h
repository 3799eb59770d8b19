/* Zstandard, with its lack of memory treated as GLib treats its own: it ends the process. */
#pragma once

#include <zstd.h>
#include <zstd_errors.h>

#include "base/arena.h"
#include "base/error.h"

/* Passes on a result of Zstandard's, so that too little memory is never taken for damage. */
static inline size_t zstd_result(size_t result)
{
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        g_error(OUT_OF_MEMORY);
    return result;
}

static inline ZSTD_CCtx *zstd_compressor_create(void)
{
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    if (!compressor)
        g_error(OUT_OF_MEMORY);
    return compressor;
}

/* Appends one frame with a checksum, quick to make and to undo rather than small. */
void compress_append(GString *out, Text plain);

/* False if the frame is damaged, or would take more than `limit` bytes of `arena`. */
bool decompress(Text frame, size_t limit, Arena *arena, Text *plain);
