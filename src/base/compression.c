/* Makes and undoes Zstandard frames. */
#include "base/compression.h"

void compress_append(GString *out, Text plain)
{
    size_t start = out->len, room = ZSTD_compressBound(plain.size);
    g_string_set_size(out, start + room);
    ZSTD_CCtx *context = zstd_compressor_create();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, -1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size =
        zstd_result(ZSTD_compress2(context, out->str + start, room, plain.data, plain.size));
    ZSTD_freeCCtx(context);
    g_assert(!ZSTD_isError(size));
    g_string_truncate(out, start + size);
}

bool decompress(Text frame, size_t limit, Arena *arena, Text *plain)
{
    unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (size > limit)
        return false;
    char *bytes = arena_alloc(arena, size);
    *plain = (Text){bytes, size};
    return zstd_result(ZSTD_decompress(bytes, size, frame.data, frame.size)) == size;
}
