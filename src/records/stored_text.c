/* Reads the text back from a block that any version of jitai wrote. */
#include "records/stored_text.h"

#include "base/compression.h"
#include "records/layout.h"

bool block_decompress(Text data, Arena *arena, Text *plain)
{
    return decompress(data, LARGEST_BLOCK, arena, plain);
}

const Part *parts_read(ByteReader *in, Text text, Arena *arena, uint32_t *count)
{
    uint32_t size = (uint32_t)text.size;
    *count = bytes_get_count(in);
    Part *parts = ARENA_NEW(arena, Part, *count);
    for (uint32_t i = 0, end = 0; i < *count; end = parts[i++].end) {
        parts[i].begin = end + bytes_get_below(in, size - end + 1);
        parts[i].end = size - bytes_get_below(in, size - parts[i].begin + 1);
        parts[i].role = bytes_get_below(in, PART_ROLE_COUNT);
        parts[i].column = bytes_get_text(in);
    }
    return parts;
}

bool stored_texts_read(Text plain, Arena *arena, StoredTexts *texts)
{
    ByteReader in = {plain};
    uint32_t table_count = bytes_get_count(&in);
    uint32_t section_count = bytes_get_count(&in);
    texts->count = bytes_get_count(&in);
    for (uint32_t i = 0; i < table_count; i++)
        bytes_get_number(&in);
    ByteReader sizes = in;
    for (uint32_t i = 0; i < section_count; i++)
        bytes_get_number(&in);
    ByteReader strings = {0}, parts = {0};
    for (uint32_t i = 0; i < section_count; i++) {
        Text section = bytes_take(&in, bytes_get_number(&sizes));
        if (i == table_count)
            strings.rest = section;
        else if (i == table_count + SECTION_PARTS - SECTION_TEXTS)
            parts.rest = section;
    }
    texts->documents = ARENA_NEW0(arena, Document, texts->count);
    for (Document *at = texts->documents; at < texts->documents + texts->count; at++) {
        at->text = bytes_get_text(&strings);
        at->parts = parts_read(&parts, at->text, arena, &at->part_count);
    }
    return !in.failed && !strings.failed && !parts.failed;
}
