/* An answer's rows with one plain value in each cell. */
#include "output/answer/flat.h"

static void append_value(GString *out, const AnswerColumn *column, Datum datum,
                         const char *separator);

static void append_record(GString *out, const AnswerColumn *column, Datum record)
{
    for (const char *at = column->pattern ? translate(column->pattern) : "{0}"; *at; at++) {
        if (*at == '{') {
            int member = at[1] - '0';
            append_value(out, &column->members[member], record.items[member], ", ");
            at += 2;
        } else {
            g_string_append_c(out, *at);
        }
    }
}

static void append_value(GString *out, const AnswerColumn *column, Datum datum,
                         const char *separator)
{
    for (uint32_t i = 0; datum.type == DATUM_LIST && i < datum.count; i++)
        append_value(g_string_append(out, i ? separator : ""), column, datum.items[i], separator);
    if (datum.type == DATUM_RECORD)
        append_record(out, column, datum);
    else if (datum.type == DATUM_INTEGER)
        append_integer(out, datum.integer);
    else
        text_append(out, datum_as_text(datum));
}

Datum flat_value(const AnswerColumn *column, Datum datum, const char *separator, Arena *arena)
{
    if (datum.type == DATUM_RECORD && !column->pattern)
        return flat_value(column->members, datum.items[0], separator, arena);
    if (datum.type == DATUM_LIST || datum.type == DATUM_RECORD) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_value(text, column, datum, separator);
        datum = datum_text(arena_copy(arena, text_of_buffer(text)));
    }
    return datum.type == DATUM_TEXT && !datum.is_term
               ? datum_text(valid_text(datum_as_text(datum), arena))
               : datum;
}

static bool is_taken(const FlatRows *rows, const AnswerColumn *column)
{
    if (rows->for_people)
        return column->heading && *column->heading;
    return column->name && column->only != FOR_JSON;
}

static FlatRows start_rows(GPtrArray *tables, bool for_people)
{
    FlatRows rows = {.tables = tables, .for_people = for_people};
    const AnswerTable *first = tables->len ? tables->pdata[0] : &(AnswerTable){0};
    rows.columns = ARENA_NEW(&rows.arena, AnswerColumn, 2 * first->column_count);
    rows.cells = ARENA_NEW(&rows.arena, Datum, 2 * first->column_count);
    for (uint32_t i = 0; i < first->column_count; i++) {
        AnswerColumn column = first->columns[i];
        if (!is_taken(&rows, &column))
            continue;
        if (column.quotes)
            rows.columns[rows.column_count++] = (AnswerColumn){"document"};
        Text name = text_of(for_people ? column.heading : column.name);
        column.name = valid_text(name, &rows.arena).data;
        rows.columns[rows.column_count++] = column;
    }
    return rows;
}

FlatRows flat_rows(const JitaiAnswer *answer)
{
    GPtrArray *tables = g_ptr_array_new();
    for (guint i = 0; i < answer->tables->len; i++) {
        if (((const AnswerTable *)answer->tables->pdata[i])->audience & FOR_ROWS)
            g_ptr_array_add(tables, answer->tables->pdata[i]);
    }
    return start_rows(tables, false);
}

FlatRows flat_rows_for_people(const AnswerTable *table)
{
    GPtrArray *tables = g_ptr_array_new();
    g_ptr_array_add(tables, (void *)table);
    return start_rows(tables, true);
}

static void take_row(FlatRows *rows, const AnswerTable *table, const Datum *row, Arena *arena)
{
    Datum *cell = rows->cells;
    for (uint32_t i = 0; i < table->column_count; i++) {
        const AnswerColumn *column = &table->columns[i];
        if (!is_taken(rows, column))
            continue;
        Datum datum = row[i];
        if (column->quotes) {
            Quote quote = first_quote(datum);
            *cell++ = datum_text(valid_text(quote.name, arena));
            datum = datum_text(quote.text);
        }
        *cell++ = flat_value(column, datum, "; ", arena);
    }
}

bool flat_rows_next(FlatRows *rows, Arena *arena)
{
    for (; rows->table < rows->tables->len; rows->table++, rows->row = 0) {
        const AnswerTable *table = rows->tables->pdata[rows->table];
        if (rows->row < answer_row_count(table)) {
            take_row(rows, table, answer_row(table, rows->row++), arena);
            return true;
        }
    }
    return false;
}

void flat_rows_clear(FlatRows *rows)
{
    g_ptr_array_unref(rows->tables);
    arena_free(&rows->arena);
}
