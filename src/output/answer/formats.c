/* Hands an answer to the renderer of a format, or to the caller row by row. */
#include "output/answer/formats.h"

#include "output/answer/flat.h"
#include "output/answer/terminal.h"

static const AnswerFormat formats[] = {
    {"table", render_table, FOR_PEOPLE, .has_notes = true},
    {"tsv", render_tsv, FOR_ROWS, .streams = true},
    {"csv", render_csv, FOR_ROWS, .streams = true},
    {"xlsx", render_xlsx, FOR_ROWS | FOR_PEOPLE | FOR_REFERENCE},
    {"jsonl", render_jsonl, FOR_JSON, .streams = true},
    {"json", render_json, FOR_JSON | FOR_PEOPLE | FOR_REFERENCE, .has_notes = true},
    {"dot", render_dot, FOR_GRAPHS},
    {"graphml", render_graphml, FOR_GRAPHS},
    {"codebook", render_codebook, FOR_CODEBOOK},
};

const AnswerFormat *answer_format_named(const char *name, Audience extras, JitaiError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (const AnswerFormat *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if (format->audience & (FOR_GRAPHS | FOR_CODEBOOK) & ~extras)
            continue;
        if (!name || !g_ascii_strcasecmp(name, format->name))
            return format;
        g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", format->name);
    }
    error_set(error, JITAI_ERROR_USAGE, NULL, 0, "--format can't be \"%s\"; the choices are %s.",
              name, choices->str);
    return NULL;
}

void render_codebook(const JitaiAnswer *answer, Output *output)
{
    text_append(output->buffer, answer->codebook);
}

static void notice_notes(const JitaiAnswer *answer, const JitaiObserver *observer)
{
    g_auto(Arena) arena = {0};
    for (guint i = 0; i < answer->notes->len; i++) {
        Text note = g_array_index(answer->notes, AnswerNote, i).text;
        observer_notice(observer, "%s", terminal_line(note, &arena).data);
    }
}

bool answer_write(const JitaiAnswer *answer, const JitaiLayout *layout, const JitaiSink *sink,
                  const JitaiObserver *observer, JitaiError **error)
{
    JitaiLayout chosen = layout ? *layout : (JitaiLayout){0};
    Audience extras =
        (answer_is_graph(answer) ? FOR_GRAPHS : 0) | (answer->codebook.data ? FOR_CODEBOOK : 0);
    const AnswerFormat *format = answer_format_named(chosen.format, extras, error);
    if (!format)
        return false;
    Output output = {sink, chosen.width, chosen.rows, g_string_new(NULL)};
    format->render(answer, &output);
    if (!output_finish(&output, error))
        return false;
    if (!format->has_notes)
        notice_notes(answer, observer);
    return true;
}

void answer_render_more(const JitaiAnswer *answer, const AnswerFormat *format, GString *out)
{
    Output output = {.buffer = out, .started = true};
    format->render(answer, &output);
    arena_free(&output.arena);
}

static JitaiCell public_cell(const char *column, Datum datum, Arena *arena)
{
    static const JitaiCellType types[] = {
        [DATUM_EMPTY] = JITAI_CELL_EMPTY,     [DATUM_TEXT] = JITAI_CELL_TEXT,
        [DATUM_INTEGER] = JITAI_CELL_INTEGER, [DATUM_REAL] = JITAI_CELL_REAL,
        [DATUM_BOOLEAN] = JITAI_CELL_BOOLEAN,
    };
    Text text = arena_copy(arena, datum_as_text(datum));
    double number = datum.type == DATUM_REAL      ? datum.real
                    : datum.type >= DATUM_INTEGER ? (double)datum.integer
                                                  : 0;
    return (JitaiCell){column, types[datum.type], text.data, text.size, number};
}

bool answer_write_rows(const JitaiAnswer *answer, const JitaiRowSink *sink,
                       const JitaiObserver *observer, JitaiError **error)
{
    g_auto(FlatRows) rows = flat_rows(answer);
    JitaiCell *cells = ARENA_NEW(&rows.arena, JitaiCell, rows.column_count);
    g_auto(Arena) arena = {0};
    for (; flat_rows_next(&rows, &arena); arena_reset(&arena)) {
        for (uint32_t i = 0; i < rows.column_count; i++)
            cells[i] = public_cell(rows.columns[i].name, rows.cells[i], &arena);
        if (!sink->row(sink->user_data, cells, rows.column_count))
            return FAIL(error, JITAI_ERROR_CANCELLED, "cancelled.");
    }
    notice_notes(answer, observer);
    return true;
}
