/* Finds a \u escape that is half of a surrogate pair, which yajl joins to whatever follows. */
#include "input/json/surrogates.h"

#include <unicode/utf16.h>

static bool take_byte(SurrogateScan *scan, char byte)
{
    if (scan->taken < 2) {
        scan->taken = byte == "\\u"[scan->taken] ? scan->taken + 1 : 0;
        scan->unit = 0;
        return scan->taken || !scan->after_high;
    }
    scan->unit = 16 * scan->unit + (unsigned)MAX(0, g_ascii_xdigit_value(byte));
    if (++scan->taken < (int)strlen("\\ud83d"))
        return true;
    bool paired = scan->after_high == U16_IS_TRAIL(scan->unit);
    *scan = (SurrogateScan){.after_high = U16_IS_LEAD(scan->unit)};
    return paired;
}

size_t surrogates_scan(SurrogateScan *scan, Text piece)
{
    for (size_t at = 0; at < piece.size; at++) {
        if (!scan->taken && !scan->after_high) {
            const char *escape = memchr(piece.data + at, '\\', piece.size - at);
            if (!escape)
                break;
            at = (size_t)(escape - piece.data);
        }
        if (!take_byte(scan, piece.data[at]))
            return at;
    }
    return piece.size;
}
