/* Zstandard, with its lack of memory treated as GLib treats its own: it ends the process. */
#pragma once

#include <zstd.h>
#include <zstd_errors.h>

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
