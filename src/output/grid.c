/* A table for people. Its first rows decide the widths, so that a long one can stream. */
#include "output/grid.h"

#include <math.h>

#include "output/terminal.h"

enum {
    MEASURED_ROWS = 1000,
    NARROWEST_TEXT = 8,
    NARROWEST_LOOSE_TEXT = 16,
};

typedef struct {
    Text *cells; /* NULL for a detail */
    Text detail;
} GridLine;

typedef struct {
    unsigned width; /* 0 leaves the column out */
    bool right;
} Lane;

struct Grid {
    Output *output;
    const Column *columns;
    size_t count;
    Lane *lanes;
    GArray *lines; /* not yet written */
    bool measured;
    Arena arena;
};

Grid *grid_create(Output *output, const Column *columns, size_t count)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){output, columns, count, g_new0(Lane, count),
                   g_array_new(FALSE, FALSE, sizeof(GridLine))};
    return grid;
}

static Text real_text(double number, ColumnStyle style, Arena *arena)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (style == STYLE_PERCENT) {
        g_ascii_formatd(digits, sizeof digits, "%.1f", 100 * number);
        return arena_join(arena, text_of(digits), TEXT("%"));
    }
    const char *format = fabs(number) >= 100                   ? "%.0f"
                         : number != 0 && fabs(number) < 0.005 ? "%.1g"
                                                               : "%.2f";
    return arena_copy(arena, text_of(g_ascii_formatd(digits, sizeof digits, format, number)));
}

static Text shown_text(JitaiCell cell, ColumnStyle style, Arena *arena)
{
    switch (cell.type) {
    case JITAI_CELL_TEXT:
        return terminal_line((Text){cell.text, cell.size}, arena);
    case JITAI_CELL_INTEGER:
        return arena_printf(arena, "%" G_GINT64_FORMAT, (gint64)cell.number);
    case JITAI_CELL_REAL:
        return real_text(cell.number, style, arena);
    case JITAI_CELL_BOOLEAN:
        return cell.number != 0 ? TEXT("*") : TEXT("");
    default:
        return TEXT("");
    }
}

static unsigned total_width(const Grid *grid)
{
    unsigned total = 0;
    for (size_t i = 0; i < grid->count; i++)
        total += grid->lanes[i].width ? grid->lanes[i].width + (total ? COLUMN_GAP : 0) : 0;
    return total;
}

/* Loose columns give way first, from the right; then the widest text; then whole columns. */
static void fit(Grid *grid, unsigned width)
{
    for (size_t i = grid->count; i-- && total_width(grid) > width;) {
        unsigned excess = total_width(grid) - width;
        Lane *lane = &grid->lanes[i];
        if (grid->columns[i].style == STYLE_LOOSE)
            lane->width = lane->width >= excess + NARROWEST_LOOSE_TEXT ? lane->width - excess : 0;
    }
    for (size_t i = 0; i < grid->count; i++)
        grid->lanes[i].width = MIN(grid->lanes[i].width, width);
    for (size_t last = grid->count; total_width(grid) > width;) {
        Lane *widest = NULL;
        for (Lane *lane = grid->lanes; lane < grid->lanes + grid->count; lane++) {
            if (!lane->right && lane->width > (widest ? widest->width : NARROWEST_TEXT))
                widest = lane;
        }
        if (widest)
            widest->width--;
        else
            grid->lanes[--last].width = 0;
    }
}

static void write_cells(Grid *grid, const Text *cells)
{
    GString *out = grid->output->buffer;
    unsigned owed = 0; /* spaces, which are written only if something follows them */
    for (size_t i = 0; i < grid->count; i++) {
        Lane lane = grid->lanes[i];
        if (!lane.width)
            continue;
        bool cut = grid->output->width && !lane.right;
        Text text = cut ? terminal_cut(cells[i], lane.width, &grid->arena) : cells[i];
        unsigned spare = lane.width - MIN(lane.width, terminal_width(text));
        owed += lane.right ? spare : 0;
        if (text.size) {
            terminal_pad(out, owed);
            text_append(out, text);
            owed = 0;
        }
        owed += (lane.right ? 0 : spare) + COLUMN_GAP;
    }
    g_string_append_c(out, '\n');
}

/* A column with nothing in it is left out. */
static void write_header(Grid *grid)
{
    Text *names = ARENA_NEW(&grid->arena, Text, grid->count);
    bool any = false;
    for (size_t i = 0; i < grid->count; i++) {
        Lane *lane = &grid->lanes[i];
        names[i] = terminal_line(text_of(grid->columns[i].name), &grid->arena);
        lane->width = lane->width ? MAX(lane->width, terminal_width(names[i])) : 0;
        any |= names[i].size > 0;
    }
    if (grid->output->width)
        fit(grid, grid->output->width);
    if (any)
        write_cells(grid, names);
    grid->measured = true;
}

static void write_lines(Grid *grid)
{
    if (!grid->measured && grid->lines->len)
        write_header(grid);
    for (guint i = 0; i < grid->lines->len; i++) {
        const GridLine *line = &g_array_index(grid->lines, GridLine, i);
        if (line->cells)
            write_cells(grid, line->cells);
        else
            terminal_wrap(grid->output->buffer, line->detail, DETAIL_INDENT, grid->output->width);
    }
    g_array_set_size(grid->lines, 0);
    arena_reset(&grid->arena);
}

void grid_add(Grid *grid, const JitaiCell *cells)
{
    if (grid->lines->len >= MEASURED_ROWS)
        write_lines(grid);
    GridLine line = {ARENA_NEW(&grid->arena, Text, grid->count)};
    for (size_t i = 0; i < grid->count; i++) {
        ColumnStyle style = grid->columns[i].style;
        line.cells[i] = shown_text(cells[i], style, &grid->arena);
        if (grid->measured)
            continue;
        Lane *lane = &grid->lanes[i];
        lane->width = MAX(lane->width, terminal_width(line.cells[i]));
        lane->right |= style == STYLE_RIGHT || cells[i].type == JITAI_CELL_INTEGER ||
                       cells[i].type == JITAI_CELL_REAL;
    }
    g_array_append_val(grid->lines, line);
}

void grid_add_detail(Grid *grid, Text text)
{
    GridLine line = {NULL, terminal_line(text, &grid->arena)};
    g_array_append_val(grid->lines, line);
}

void grid_close(Grid *grid)
{
    write_lines(grid);
    g_array_unref(grid->lines);
    arena_free(&grid->arena);
    g_free(grid->lanes);
    g_free(grid);
}
