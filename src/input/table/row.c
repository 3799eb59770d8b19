/* A row of a table, a sheet or a JSON file. */
#include "input/table/row.h"

#include "base/characters.h"
#include "input/bounds.h"

RowBuilder row_builder_create(void)
{
    return (RowBuilder){.cells = g_array_new(FALSE, FALSE, sizeof(TableCell))};
}

void row_builder_free(RowBuilder *builder)
{
    arena_free(&builder->arena);
    g_array_unref(builder->cells);
}

void row_builder_clear(RowBuilder *builder)
{
    arena_reset(&builder->arena);
    g_array_set_size(builder->cells, 0);
    builder->width = 0;
    builder->bytes = 0;
}

static bool is_within_limits(const RowBuilder *builder)
{
    return builder->width <= LIMIT_COLUMNS && builder->bytes <= LIMIT_RECORD_BYTES;
}

void row_builder_add(RowBuilder *builder, Text text)
{
    uint32_t column = builder->width++;
    builder->bytes += text.size;
    while (text.size && !text.data[text.size - 1]) /* the padding of a fixed-width field */
        text.size--;
    if (!is_within_limits(builder) || is_blank(text))
        return;
    TableCell cell = {column, arena_copy(&builder->arena, text)};
    g_array_append_val(builder->cells, cell);
}

bool row_builder_check(const RowBuilder *builder, const char *path, uint64_t line,
                       JitaiError **error)
{
    return is_within_limits(builder) ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, path, line,
                   "the row is over %d MB or %d cells, which is the limit.", LIMIT_RECORD_MEGABYTES,
                   LIMIT_COLUMNS);
}

TableRow row_builder_row(const RowBuilder *builder, uint64_t number)
{
    return (TableRow){number, (const TableCell *)builder->cells->data, builder->cells->len,
                      builder->width};
}
