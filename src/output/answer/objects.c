/* An answer as JSON: its rows a line each, or all of it as one object. */
#include "base/json.h"
#include "output/answer/formats.h"

static void write_quote(GString *out, const Quote *quote)
{
    json_open_object(out, NULL);
    json_text(out, "document", quote->name);
    json_text(out, "text", quote->text);
    json_open_list(out, "spans");
    CodePoints counter = {quote->text};
    for (const ByteRange *mark = quote->marks; mark < quote->marks + 2; mark++) {
        if (mark->begin == mark->end)
            continue;
        json_open_object(out, NULL);
        json_integer(out, "begin", code_points_before(&counter, mark->begin));
        json_integer(out, "end", code_points_before(&counter, mark->end));
        json_close_object(out);
    }
    json_close_list(out);
    json_close_object(out);
}

static void write_value(GString *out, const char *name, const AnswerColumn *column, Datum datum);

static void write_object(GString *out, const char *name, const AnswerColumn *columns,
                         const Datum *cells, uint32_t count)
{
    json_open_object(out, name);
    for (uint32_t i = 0; i < count; i++) {
        if (!columns[i].name || columns[i].only == FOR_ROWS)
            continue;
        if (columns[i].quotes == QUOTES_FLAT) {
            json_text_or_null(out, "document", first_quote(cells[i]).name);
            json_text_or_null(out, columns[i].name, first_quote(cells[i]).text);
        } else {
            write_value(out, columns[i].name, &columns[i], cells[i]);
        }
    }
    json_close_object(out);
}

static void write_value(GString *out, const char *name, const AnswerColumn *column, Datum datum)
{
    switch (datum.type) {
    case DATUM_INTEGER:
        json_integer(out, name, datum.integer);
        break;
    case DATUM_REAL:
        json_real(out, name, datum.real);
        break;
    case DATUM_BOOLEAN:
        json_boolean(out, name, datum.integer);
        break;
    case DATUM_QUOTE:
        write_quote(out, datum.quote);
        break;
    case DATUM_LIST:
        json_open_list(out, name);
        for (uint32_t i = 0; i < datum.count; i++)
            write_value(out, NULL, column, datum.items[i]);
        json_close_list(out);
        break;
    case DATUM_RECORD:
        write_object(out, name, column->members, datum.items, datum.count);
        break;
    case DATUM_TEXT:
        json_text(out, name, datum_as_text(datum));
        break;
    default:
        json_null(out, name);
    }
}

static void write_rows(const AnswerTable *table, const char *ending, Output *output)
{
    for (uint32_t i = 0; i < answer_row_count(table) && !output->error; i++) {
        write_object(output->buffer, NULL, table->columns, answer_row(table, i),
                     table->column_count);
        /* The next comma depends on the buffer's last character, so only a line may end it. */
        if (*ending || i + 1 < answer_row_count(table)) {
            g_string_append(output->buffer, *ending ? ending : ",\n");
            output_flow(output);
        }
    }
}

void render_jsonl(const JitaiAnswer *answer, Output *output)
{
    for (guint i = 0; i < answer->tables->len; i++) {
        const AnswerTable *table = answer->tables->pdata[i];
        if (table->audience & FOR_JSON)
            write_rows(table, "\n", output);
    }
}

static bool has_named_column(const AnswerTable *table)
{
    bool any = false;
    for (uint32_t i = 0; i < table->column_count; i++)
        any |= table->columns[i].name != NULL;
    return any;
}

static void write_table(const AnswerTable *table, Output *output)
{
    GString *out = output->buffer;
    json_open_object(out, NULL);
    json_text(out, "name", text_of(table->name));
    json_text_or_null(out, "title", text_of(translate(table->title)));
    json_boolean(out, "exported", table->audience & FOR_JSON);
    json_integer(out, "found", (int64_t)MAX(table->found, answer_row_count(table)));
    json_open_list(out, "rows");
    write_rows(table, "", output);
    json_close_list(out);
    json_close_object(out);
}

void render_json(const JitaiAnswer *answer, Output *output)
{
    static const AnswerColumn plain = {.members = &plain};
    GString *out = output->buffer;
    json_open_object(out, NULL);
    json_open_list(out, "notes");
    for (guint i = 0; i < answer->notes->len; i++)
        json_text(out, NULL, g_array_index(answer->notes, AnswerNote, i).text);
    json_close_list(out);
    json_open_object(out, "totals");
    for (guint i = 0; i < answer->totals->len; i++) {
        AnswerTotal total = g_array_index(answer->totals, AnswerTotal, i);
        write_value(out, total.name, &plain, total.value);
    }
    json_close_object(out);
    json_open_list(out, "tables");
    for (guint i = 0; i < answer->tables->len; i++) {
        const AnswerTable *table = answer->tables->pdata[i];
        if (table->audience != FOR_ROWS && has_named_column(table))
            write_table(table, output);
    }
    json_close_list(out);
    json_close_object(out);
    g_string_append_c(out, '\n');
}
