/* Hands the value of a merged cell down to the rows that it covers. */
#include "input/sheets/merges.h"

#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"

typedef struct {
    uint64_t first_row;
    uint64_t last_row;
    uint32_t column;
} Range;

typedef struct {
    Range range;
    char *text;
} Held;

static void held_clear(void *held)
{
    g_free(((Held *)held)->text);
}

Merges merges_create(void)
{
    Merges merges = {g_array_new(FALSE, FALSE, sizeof(Range)),
                     .held = g_array_new(FALSE, TRUE, sizeof(Held)),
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

uint32_t reference_column(Text reference)
{
    uint32_t position = 0;
    for (size_t i = 0; i < MIN(reference.size, 4) && g_ascii_isupper(reference.data[i]); i++)
        position = 26 * position + (uint32_t)(reference.data[i] - 'A') + 1;
    return position ? position - 1 : 0;
}

static uint64_t reference_row(Text reference)
{
    while (reference.size && g_ascii_isupper(*reference.data))
        reference = text_slice(reference, 1, reference.size);
    return parse_integer(reference, 0);
}

static bool on_open(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    Merges *merges = pointer;
    if (!element_is(element, "mergeCell"))
        return true;
    Text last = element_attribute(element, "ref");
    Text first = text_cut(&last, ':');
    Range range = {reference_row(first), reference_row(last), reference_column(first)};
    if (range.first_row < range.last_row && range.column < LIMIT_COLUMNS)
        g_array_append_val(merges->ranges, range);
    return true;
}

/* Most sheets have none, and looking at their bytes is far quicker than parsing them twice. */
static ReadStatus find_merge_tag(InputFile *sheet, JitaiError **error)
{
    /* The list's name stands at least twice, so one is whole even if a read cuts another. */
    Text bytes;
    ReadStatus status;
    while ((status = file_read(sheet, &bytes, error)) == READ_OK &&
           !memmem(bytes.data, bytes.size, "mergeCells", strlen("mergeCells")))
        continue;
    return status == READ_FAILED || !file_rewind(sheet, error) ? READ_FAILED : status;
}

static int compare_ranges(const void *left, const void *right)
{
    const Range *a = left;
    const Range *b = right;
    return (a->first_row > b->first_row) - (a->first_row < b->first_row);
}

bool merges_read(Merges *merges, InputFile *sheet, JitaiError **error)
{
    ReadStatus status = find_merge_tag(sheet, error);
    if (status != READ_OK)
        return status == READ_END;
    if (!workbook_read_part(sheet, &(MarkupHandler){on_open, .user_data = merges}, error))
        return false;
    g_array_sort(merges->ranges, compare_ranges);
    return file_rewind(sheet, error);
}

static void begin_ranges(Merges *merges, uint64_t row)
{
    for (; merges->next < merges->ranges->len; merges->next++) {
        Range range = g_array_index(merges->ranges, Range, merges->next);
        if (range.first_row > row)
            break;
        g_array_set_size(merges->held, MAX(merges->held->len, range.column + 1));
        Held *held = &g_array_index(merges->held, Held, range.column);
        held_clear(held);
        *held = (Held){range};
    }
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
        Held *held = &g_array_index(merges->held, Held, column);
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
