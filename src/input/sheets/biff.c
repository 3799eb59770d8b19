/* Walks the records of an xls file, which [MS-XLS] calls BIFF8. */
#include "input/sheets/biff.h"

#include <unicode/utf16.h>

enum {
    HEADER_BYTES = 4,
    FONT_RUN_BYTES = 4,
    /* A string's flags. */
    WIDE = 1,
    HAS_FURIGANA = 4,
    HAS_FONTS = 8,
};

static uint32_t pair_at(Text bytes, size_t at)
{
    return (guchar)bytes.data[at] | (uint32_t)(guchar)bytes.data[at + 1] << 8;
}

bool biff_next(Biff *biff)
{
    Text rest = biff->rest;
    biff->broken |= rest.size < HEADER_BYTES || pair_at(rest, 2) > rest.size - HEADER_BYTES;
    if (biff->broken)
        return false;
    size_t end = HEADER_BYTES + pair_at(rest, 2);
    *biff = (Biff){text_slice(rest, end, rest.size), text_slice(rest, HEADER_BYTES, end),
                   pair_at(rest, 0)};
    return true;
}

bool biff_exhausted(const Biff *biff)
{
    return !biff->data.size &&
           (biff->rest.size < HEADER_BYTES || pair_at(biff->rest, 0) != BIFF_CONTINUE);
}

static bool has_data(Biff *biff)
{
    while (!biff->data.size && !biff_exhausted(biff) && biff_next(biff))
        continue;
    biff->broken |= !biff->data.size;
    return !biff->broken;
}

void biff_skip(Biff *biff, uint64_t size)
{
    while (size && has_data(biff)) {
        size_t step = MIN(size, biff->data.size);
        biff->data = text_slice(biff->data, step, biff->data.size);
        size -= step;
    }
}

uint64_t biff_integer(Biff *biff, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size && has_data(biff); i++) {
        value |= (uint64_t)(guchar)biff->data.data[0] << 8 * i;
        biff_skip(biff, 1);
    }
    return value;
}

void biff_string(Biff *biff, int length_size, GString *out)
{
    size_t length = biff_integer(biff, length_size);
    uint64_t flags = biff_integer(biff, 1);
    uint64_t trailing = flags & HAS_FONTS ? FONT_RUN_BYTES * biff_integer(biff, 2) : 0;
    trailing += flags & HAS_FURIGANA ? biff_integer(biff, 4) : 0;
    g_autofree uint16_t *units = g_new(uint16_t, length + 1);
    size_t count = 0;
    for (; count < length && !biff->broken; count++) {
        /* Each record that continues the characters says anew how wide they are. */
        if (!biff->data.size)
            flags = biff_integer(biff, 1);
        units[count] = (uint16_t)biff_integer(biff, flags & WIDE ? 2 : 1);
    }
    biff_skip(biff, trailing);
    for (size_t at = 0; at < count;) {
        gunichar character = units[at++];
        if (U16_IS_LEAD(character) && at < count && U16_IS_TRAIL(units[at]))
            character = (gunichar)U16_GET_SUPPLEMENTARY(character, units[at++]);
        if (character != '\r' || at == count || units[at] != '\n')
            g_string_append_unichar(out, U_IS_SURROGATE(character) ? U'\uFFFD' : character);
    }
}
