/* What people read for a cell. */
#include "output/answer/cells.h"

#include <inttypes.h>
#include <math.h>

#include "output/answer/flat.h"
#include "output/answer/terminal.h"

enum {
    LONGEST_BAR = 24,
    QUOTE_LINES = 2,
    SHORTEST_LINE = 20,
    WRAPPING_LOSS = 2, /* a wide character may not fit at a line's end */
};

static Text real_shown(double number, ColumnStyle style, double largest, Arena *arena)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (style == STYLE_BAR) {
        size_t length = largest > 0 ? (size_t)lround(LONGEST_BAR * number / largest) : 0;
        return (Text){memset(arena_alloc(arena, length), '#', length), length};
    }
    if (style == STYLE_PERCENT) {
        g_ascii_formatd(digits, sizeof digits, "%.1f", 100 * number);
        return arena_join(arena, text_of(digits), TEXT("%"));
    }
    const char *format = fabs(number) >= 100                   ? "%.0f"
                         : number != 0 && fabs(number) < 0.005 ? "%.1g"
                                                               : "%.2f";
    return arena_copy(arena, text_of(g_ascii_formatd(digits, sizeof digits, format, number)));
}

Text cell_shown(const AnswerColumn *column, const Datum *cell, double largest, Arena *arena)
{
    Datum datum = flat_value(column, datum_translated(*cell), translate(", "), arena);
    switch (datum.type) {
    case DATUM_TEXT:
        return terminal_line(datum_as_text(datum), arena);
    case DATUM_INTEGER:
        if (column->style == STYLE_OUT_OF && cell[1].type == DATUM_INTEGER)
            return arena_printf(arena, translate("%" PRId64 " of %" PRId64), datum.integer,
                                cell[1].integer);
        return arena_printf(arena, "%s%" G_GINT64_FORMAT, datum.starred ? "*" : "", datum.integer);
    case DATUM_REAL:
        return real_shown(datum.real, column->style, largest, arena);
    case DATUM_BOOLEAN:
        return datum.integer ? TEXT("*") : TEXT("");
    default:
        return text_of(translate(column->blank));
    }
}

Text quote_shown(const Quote *quote, unsigned width, Arena *arena)
{
    Text name = terminal_line(quote->name, arena);
    unsigned room = 0;
    if (width) {
        unsigned line = MAX(width, SHORTEST_LINE) - DETAIL_INDENT - WRAPPING_LOSS;
        /* The row's number is at the end of a name. */
        Text tail = terminal_tail(name, line * 2 / 3);
        name = tail.size < name.size ? arena_join(arena, TEXT("…"), tail) : name;
        room = QUOTE_LINES * line - terminal_width(name) - (unsigned)strlen(" []");
    }
    ByteRange focus = range_union(quote->marks[0], quote->marks[1]);
    Text excerpt = terminal_excerpt(quote->text, focus.begin, focus.end, room, arena);
    return arena_printf(arena, "%.*s [%.*s]", TEXT_ARGS(excerpt), TEXT_ARGS(name));
}
