/* Hands the value of a merged cell down to the rows that it covers. */
#include "input/table/merges.h"

#include "input/bounds.h"

typedef struct {
    MergedRange range;
    char *text;
} HeldCell;

static void held_clear(void *held)
{
    g_free(((HeldCell *)held)->text);
}

Merges merges_create(void)
{
    Merges merges = {g_array_new(FALSE, FALSE, sizeof(MergedRange)),
                     .held = g_array_new(FALSE, TRUE, sizeof(HeldCell)),
                     .cells = g_array_new(FALSE, FALSE, sizeof(TableCell))};
    g_array_set_clear_func(merges.held, held_clear);
    return merges;
}

void merges_free(Merges *merges)
{
    g_array_unref(merges->ranges);
    g_array_unref(merges->held);
    g_array_unref(merges->cells);
}

static int compare_ranges(const void *left, const void *right)
{
    const MergedRange *a = left;
    const MergedRange *b = right;
    return (a->first_row > b->first_row) - (a->first_row < b->first_row);
}

void merges_add(Merges *merges, MergedRange range)
{
    if (range.column < LIMIT_COLUMNS)
        g_array_append_val(merges->ranges, range);
}

void merges_extend(Merges *merges, uint32_t column, uint64_t row)
{
    HeldCell *held =
        column < merges->held->len ? &g_array_index(merges->held, HeldCell, column) : NULL;
    if (held && held->range.last_row + 1 == row)
        held->range.last_row = row;
}

static void begin_ranges(Merges *merges, uint64_t row)
{
    if (!merges->sorted)
        g_array_sort(merges->ranges, compare_ranges);
    merges->sorted = true;
    for (; merges->next < merges->ranges->len; merges->next++) {
        MergedRange range = g_array_index(merges->ranges, MergedRange, merges->next);
        if (range.first_row > row)
            break;
        g_array_set_size(merges->held, MAX(merges->held->len, range.column + 1));
        HeldCell *held = &g_array_index(merges->held, HeldCell, range.column);
        held_clear(held);
        *held = (HeldCell){range};
    }
    if (merges->next == merges->ranges->len)
        merges->next = g_array_set_size(merges->ranges, 0)->len;
}

size_t merges_fill(Merges *merges, TableRow *row)
{
    begin_ranges(merges, row->number);
    if (!merges->held->len || !row->count)
        return 0;
    g_array_append_vals(g_array_set_size(merges->cells, 0), row->cells, row->count);
    size_t bytes = merges->held->len;
    const TableCell *own = row->cells;
    for (uint32_t column = 0; column < merges->held->len; column++) {
        HeldCell *held = &g_array_index(merges->held, HeldCell, column);
        if (own < row->cells + row->count && own->column == column) {
            if (row->number == held->range.first_row && !held->text)
                held->text = g_strndup(own->text.data, own->text.size);
            own++;
        } else if (held->text && row->number <= held->range.last_row) {
            TableCell cell = {column, text_of(held->text)};
            g_array_append_val(merges->cells, cell);
            bytes += cell.text.size;
        }
    }
    row->cells = (const TableCell *)merges->cells->data;
    row->inherited = merges->cells->len - row->count;
    return bytes;
}
