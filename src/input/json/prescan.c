/* Goes over JSON before yajl does, for two things that Python writes and yajl gets wrong: NaN,
 * which it refuses, and half of a surrogate pair, which it joins to whatever follows. */
#include "input/json/prescan.h"

#include <unicode/utf16.h>

static bool take_in_string(JsonPrescan *scan, char byte)
{
    if (scan->escaped < 2) {
        scan->in_string = scan->escaped || byte != '"';
        scan->escaped = byte == "\\u"[scan->escaped] ? scan->escaped + 1 : 0;
        scan->unit = 0;
        return scan->escaped || !scan->after_high;
    }
    scan->unit = 16 * scan->unit + (unsigned)MAX(0, g_ascii_xdigit_value(byte));
    if (++scan->escaped < (int)strlen("\\ud83d"))
        return true;
    bool paired = scan->after_high == U16_IS_TRAIL(scan->unit);
    *scan = (JsonPrescan){.in_string = true, .after_high = U16_IS_LEAD(scan->unit)};
    return paired;
}

static void take_outside(JsonPrescan *scan, char byte, GString *out)
{
    if (scan->word && byte == *scan->word) {
        g_string_append(out, *++scan->word ? "" : "null");
        scan->word = *scan->word ? scan->word : NULL;
        return;
    }
    /* Any other word is yajl's to refuse. */
    if (scan->word || (scan->after_minus && byte != 'I'))
        g_string_append_c(out, scan->word ? '?' : '-');
    *scan = (JsonPrescan){.in_string = byte == '"',
                          .after_minus = byte == '-',
                          .word = byte == 'N'   ? "aN"
                                  : byte == 'I' ? "nfinity"
                                                : NULL};
    if (!scan->word && !scan->after_minus)
        g_string_append_c(out, byte);
}

/* Copies a string's bytes up to its next quote or escape, and returns where that is. */
static size_t copy_plain(Text piece, size_t begin, GString *out)
{
    size_t end = begin;
    while (end < piece.size && piece.data[end] != '"' && piece.data[end] != '\\')
        end++;
    text_append(out, text_slice(piece, begin, end));
    return end;
}

bool json_prescan(JsonPrescan *scan, Text piece, GString *out)
{
    for (size_t at = 0; at < piece.size; at++) {
        if (scan->in_string && !scan->escaped && !scan->after_high)
            at = copy_plain(piece, at, out);
        if (at == piece.size)
            break;
        if (!scan->in_string)
            take_outside(scan, piece.data[at], out);
        else if (take_in_string(scan, piece.data[at]))
            g_string_append_c(out, piece.data[at]);
        else
            return false;
    }
    return true;
}
