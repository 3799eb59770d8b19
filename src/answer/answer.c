/* Builds an answer. */
#include "answer/answer.h"

static void table_free(void *table)
{
    g_array_unref(((AnswerTable *)table)->cells);
}

JitaiAnswer *answer_create(void)
{
    JitaiAnswer *answer = g_new0(JitaiAnswer, 1);
    answer->tables = g_ptr_array_new_with_free_func(table_free);
    answer->notes = g_array_new(FALSE, FALSE, sizeof(AnswerNote));
    answer->totals = g_array_new(FALSE, FALSE, sizeof(AnswerTotal));
    return answer;
}

void answer_destroy(JitaiAnswer *answer)
{
    if (!answer)
        return;
    g_ptr_array_unref(answer->tables);
    g_array_unref(answer->notes);
    g_array_unref(answer->totals);
    arena_free(&answer->arena);
    g_free(answer);
}

void answer_note(JitaiAnswer *answer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AnswerNote note = {arena_vprintf(&answer->arena, translate(format), arguments),
                       answer->tables->len};
    va_end(arguments);
    g_array_append_val(answer->notes, note);
}

static void note_notice(void *answer, const char *message)
{
    answer_note(answer, "%s", message);
}

JitaiObserver answer_observer(JitaiAnswer *answer)
{
    return (JitaiObserver){.notice = note_notice, .user_data = answer};
}

void answer_total(JitaiAnswer *answer, const char *name, Datum value)
{
    g_array_append_val(answer->totals, ((AnswerTotal){name, value}));
}

Datum answer_find_total(const JitaiAnswer *answer, const char *name)
{
    for (guint i = 0; i < answer->totals->len; i++) {
        if (g_str_equal(g_array_index(answer->totals, AnswerTotal, i).name, name))
            return g_array_index(answer->totals, AnswerTotal, i).value;
    }
    return NO_DATUM;
}

AnswerTable *answer_add_table(JitaiAnswer *answer, const char *name, Audience audience,
                              const AnswerColumn *columns, uint32_t count)
{
    AnswerTable *table = ARENA_NEW(&answer->arena, AnswerTable, 1);
    *table = (AnswerTable){name, .audience = audience, .more_option = "--top",
                           .shown_quotes = UINT32_MAX, .column_count = count};
    table->columns =
        memcpy(ARENA_NEW(&answer->arena, AnswerColumn, count), columns, count * sizeof *columns);
    table->cells = g_array_new(FALSE, FALSE, sizeof(Datum));
    g_ptr_array_add(answer->tables, table);
    return table;
}

void answer_insert_column(JitaiAnswer *answer, AnswerTable *table, uint32_t at, AnswerColumn column)
{
    uint32_t after = table->column_count - at;
    AnswerColumn *columns = ARENA_NEW(&answer->arena, AnswerColumn, table->column_count + 1);
    memcpy(columns, table->columns, at * sizeof *columns);
    columns[at] = column;
    memcpy(columns + at + 1, table->columns + at, after * sizeof *columns);
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(Datum));
    for (uint32_t row = 0; row < answer_row_count(table); row++) {
        g_array_append_vals(cells, answer_row(table, row), at);
        g_array_append_val(cells, NO_DATUM);
        g_array_append_vals(cells, answer_row(table, row) + at, after);
    }
    g_array_unref(table->cells);
    table->cells = cells;
    table->columns = columns;
    table->column_count++;
}

void answer_add_row(AnswerTable *table, const Datum *cells)
{
    g_array_append_vals(table->cells, cells, table->column_count);
}

Datum *answer_list(JitaiAnswer *answer, uint32_t count, Datum *list)
{
    Datum *items = ARENA_NEW(&answer->arena, Datum, count);
    *list = datum_list(items, count);
    return items;
}

void answer_take_rows(JitaiAnswer *answer, JitaiAnswer *other)
{
    for (guint i = 0; i < answer->tables->len; i++) {
        const GArray *cells = ((const AnswerTable *)other->tables->pdata[i])->cells;
        g_array_append_vals(((AnswerTable *)answer->tables->pdata[i])->cells, cells->data,
                            cells->len);
    }
    g_ptr_array_set_size(other->tables, 0);
    arena_take_over(&answer->arena, &other->arena);
}

Datum answer_text(JitaiAnswer *answer, Text text)
{
    return text.size ? datum_text(arena_copy(&answer->arena, text)) : NO_DATUM;
}

Datum answer_record(JitaiAnswer *answer, const Datum *members, uint32_t count)
{
    Datum *copy = memcpy(ARENA_NEW(&answer->arena, Datum, count), members, count * sizeof *copy);
    return (Datum){DATUM_RECORD, .count = count, .items = copy};
}
