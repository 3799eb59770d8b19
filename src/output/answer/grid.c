/* Aligns a table's columns for wide characters, and cuts them to fit the terminal. */
#include "output/answer/grid.h"

#include "output/answer/cells.h"
#include "output/answer/terminal.h"

enum {
    COLUMN_GAP = 2,
    DEPTH_INDENT = 2,
    NARROWEST_TEXT = 8,
    NARROWEST_LOOSE_TEXT = 16,
    ROOMY_TEXT = 30,    /* before a text is cut to less, a wide table loses columns */
    FEWEST_COLUMNS = 6, /* of such a table */
    SHORT_HEADING = 12, /* over numbers */
};

typedef struct {
    unsigned width; /* 0 leaves the column out */
    bool right;
    unsigned least; /* for numbers, with their heading cut short */
    double largest;
} Lane;

struct Grid {
    Output *output;
    const AnswerTable *table;
    Lane *lanes;
    Text *texts; /* of the row in hand */
    uint32_t dropped;
};

static bool has_lane(const AnswerColumn *column)
{
    return column->heading && column->style != STYLE_DETAIL && column->style != STYLE_DEPTH;
}

static void show_row(Grid *grid, const Datum *row)
{
    const AnswerTable *table = grid->table;
    Arena *arena = &grid->output->arena;
    int indent = 0;
    for (uint32_t i = 0; i < table->column_count; i++) {
        const AnswerColumn *column = &table->columns[i];
        Text *text = &grid->texts[i];
        *text = has_lane(column) ? cell_shown(column, &row[i], grid->lanes[i].largest, arena)
                                 : TEXT("");
        if (column->style == STYLE_DEPTH) {
            indent = DEPTH_INDENT * ((int)row[i].integer - 1);
        } else if (indent && text->size) {
            *text = arena_printf(arena, "%*s%.*s", indent, "", TEXT_ARGS(*text));
            indent = 0;
        }
    }
}

static void measure(Grid *grid, uint32_t rows)
{
    const AnswerTable *table = grid->table;
    for (size_t at = 0; at < (size_t)rows * table->column_count; at++) {
        Datum cell = g_array_index(table->cells, Datum, at);
        Lane *lane = &grid->lanes[at % table->column_count];
        lane->right |= (cell.type == DATUM_INTEGER || cell.type == DATUM_REAL) &&
                       table->columns[at % table->column_count].style != STYLE_BAR;
        lane->largest = MAX(lane->largest, cell.type == DATUM_REAL ? cell.real : 0);
    }
    for (uint32_t row = 0; row < rows && output_flow(grid->output); row++) {
        show_row(grid, answer_row(table, row));
        for (uint32_t i = 0; i < table->column_count; i++)
            grid->lanes[i].width = MAX(grid->lanes[i].width, terminal_width(grid->texts[i]));
    }
}

static unsigned total_width(const Grid *grid)
{
    unsigned total = 0;
    for (size_t i = 0; i < grid->table->column_count; i++)
        total += grid->lanes[i].width ? grid->lanes[i].width + (total ? COLUMN_GAP : 0) : 0;
    return total;
}

static Lane *widest_text(const Grid *grid, unsigned least)
{
    Lane *widest = NULL;
    for (Lane *lane = grid->lanes; lane < grid->lanes + grid->table->column_count; lane++) {
        if (!lane->right && lane->width > (widest ? widest->width : least))
            widest = lane;
    }
    return widest;
}

static uint32_t count_numbers(const Grid *grid)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->table->column_count; i++)
        count += grid->lanes[i].width && grid->lanes[i].right;
    return count;
}

static void drop_column(Grid *grid)
{
    uint32_t count = grid->table->column_count;
    bool early = grid->table->latest_last && count_numbers(grid);
    for (uint32_t i = 0; i < count; i++) {
        Lane *lane = &grid->lanes[early ? i : count - 1 - i];
        if (lane->width && (!early || lane->right)) {
            lane->width = 0;
            grid->dropped += lane->right;
            return;
        }
    }
}

/* Loose columns give way first, from the right; then long headings; then the widest text; then
 * whole columns. */
static void fit(Grid *grid, unsigned width)
{
    for (size_t i = grid->table->column_count; i-- && total_width(grid) > width;) {
        unsigned excess = total_width(grid) - width;
        Lane *lane = &grid->lanes[i];
        ColumnStyle style = grid->table->columns[i].style;
        if (style == STYLE_LOOSE && lane->width >= excess + NARROWEST_LOOSE_TEXT)
            lane->width -= excess;
        else if (style == STYLE_LOOSE || style == STYLE_BAR)
            lane->width = 0;
    }
    for (size_t i = grid->table->column_count; i--;) {
        Lane *lane = &grid->lanes[i];
        bool shrinks = lane->right && total_width(grid) > width;
        lane->width = MIN(lane->width, shrinks ? lane->least : width);
    }
    while (total_width(grid) > width) {
        Lane *widest =
            widest_text(grid, count_numbers(grid) >= FEWEST_COLUMNS ? ROOMY_TEXT : NARROWEST_TEXT);
        if (widest)
            widest->width--;
        else
            drop_column(grid);
    }
}

static void write_texts(Grid *grid)
{
    GString *out = grid->output->buffer;
    unsigned owed = 0; /* spaces, which are written only if something follows them */
    for (size_t i = 0; i < grid->table->column_count; i++) {
        Lane lane = grid->lanes[i];
        if (!lane.width)
            continue;
        Text text = terminal_cut(grid->texts[i], lane.width, &grid->output->arena);
        unsigned spare = lane.width - terminal_width(text);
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
static void write_headings(Grid *grid)
{
    Output *output = grid->output;
    bool any = false;
    for (size_t i = 0; i < grid->table->column_count; i++) {
        Lane *lane = &grid->lanes[i];
        grid->texts[i] =
            terminal_line(text_of(column_heading(&grid->table->columns[i])), &output->arena);
        unsigned width = terminal_width(grid->texts[i]);
        lane->least = MAX(lane->width, MIN(width, SHORT_HEADING));
        lane->width = lane->width ? MAX(lane->width, width) : 0;
        any |= lane->width && width;
    }
    if (output->width)
        fit(grid, output->width);
    if (any)
        write_texts(grid);
}

Grid *grid_open(Output *output, const AnswerTable *table, uint32_t rows)
{
    Grid *grid = g_new(Grid, 1);
    *grid =
        (Grid){output, table, g_new0(Lane, table->column_count), g_new(Text, table->column_count)};
    measure(grid, rows);
    write_headings(grid);
    return grid;
}

void grid_write_row(Grid *grid, const Datum *row)
{
    show_row(grid, row);
    write_texts(grid);
}

uint32_t grid_close(Grid *grid)
{
    uint32_t dropped = grid->dropped;
    g_free(grid->lanes);
    g_free(grid->texts);
    g_free(grid);
    return dropped;
}
