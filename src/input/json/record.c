/* The values of one record of JSON, as a row. */
#include "input/json/record.h"

#include "input/table/prose.h"

JsonRecord json_record_create(void)
{
    return (JsonRecord){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(TableCell))};
}

void json_record_clear(JsonRecord *record)
{
    for (guint i = 0; i < record->cells->len; i++)
        g_string_truncate(record->values->pdata[g_array_index(record->cells, TableCell, i).column],
                          0);
    g_array_set_size(record->cells, 0);
    record->bytes = 0;
}

void json_record_free(JsonRecord *record)
{
    for (guint i = 0; i < record->values->len; i++)
        g_string_free(record->values->pdata[i], TRUE);
    g_ptr_array_unref(record->values);
    g_array_unref(record->cells);
}

/* The items of a list share a column: sentences a line each, and tags with commas. */
void json_record_add(JsonRecord *record, uint32_t column, Text text)
{
    while (record->values->len <= column)
        g_ptr_array_add(record->values, g_string_new(""));
    GString *value = record->values->pdata[column];
    if (value->len)
        g_string_append(value, is_prose(text) ? "\n\n" : ", ");
    else
        g_array_append_vals(record->cells, &(TableCell){column}, 1);
    text_append(value, text);
    record->bytes += text.size;
}

TableRow json_record_row(JsonRecord *record, uint64_t number)
{
    TableCell *cells = (TableCell *)record->cells->data;
    for (guint i = 0; i < record->cells->len; i++)
        cells[i].text = text_of_buffer(record->values->pdata[cells[i].column]);
    return (TableRow){number, cells, record->cells->len};
}
