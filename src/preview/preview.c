/* Shows how an input would be read: each file or sheet, with its columns and first rows. */
#include "preview/preview.h"

#include "base/characters.h"
#include "preview/guess.h"

static const AnswerColumn COLUMN_MEMBERS[] = {{"name"}, {"use"}, {"prose"}, {0}};
static const AnswerColumn ROW_MEMBERS[] = {{"document"}, {"cells"}, {0}};

static const AnswerColumn SOURCE_COLUMNS[] = {
    {"source", "source"},
    {"sheet"},
    {"is_table"},
    {"columns", "columns", .members = COLUMN_MEMBERS},
    {"rows", .members = ROW_MEMBERS, .only = FOR_JSON},
};

typedef struct {
    JitaiAnswer *answer;
    AnswerTable *sources;
    uint32_t row_count;
    Datum *rows; /* of the latest source, with room for row_count */
} Preview;

static void add_source(Preview *preview, const Source *source, bool is_table, Datum columns)
{
    JitaiAnswer *answer = preview->answer;
    preview->rows = ARENA_NEW(&answer->arena, Datum, preview->row_count);
    ANSWER_ROW(preview->sources, answer_text(answer, text_of(source->name)),
               answer_text(answer, text_of(source->sheet)), datum_boolean(is_table), columns,
               datum_list(preview->rows, 0));
}

static Datum *latest_rows(const Preview *preview)
{
    return answer_row(preview->sources, answer_row_count(preview->sources) - 1) +
           G_N_ELEMENTS(SOURCE_COLUMNS) - 1;
}

static void add_row(Preview *preview, Text name, const Datum *cells, uint32_t count)
{
    preview->rows[latest_rows(preview)->count++] = ANSWER_RECORD(
        preview->answer, answer_text(preview->answer, name), datum_list(cells, count));
}

static void show_table(void *pointer, const Source *source, const TableColumns *columns,
                       TableRows body)
{
    Preview *preview = pointer;
    JitaiAnswer *answer = preview->answer;
    uint32_t width = columns->all->len;
    g_autofree const char **uses = guess_uses(columns, body);
    Datum *described = ARENA_NEW(&answer->arena, Datum, width);
    for (uint32_t i = 0; i < width; i++) {
        const TableColumn *column = column_at(columns, i);
        described[i] = ANSWER_RECORD(answer, answer_text(answer, column->name),
                                     datum_string(uses[i]), datum_boolean(column->holds_prose));
    }
    add_source(preview, source, true, datum_list(described, width));
    for (size_t i = 0; i < MIN(body.count, preview->row_count); i++) {
        const TableRow *row = &body.rows[i];
        Datum *cells = ARENA_NEW0(&answer->arena, Datum, width);
        for (const TableCell *cell = row->cells; cell < row->cells + row->count + row->inherited;
             cell++) {
            if (cell->column < width)
                cells[cell->column] = answer_text(answer, trim_blanks(cell->text));
        }
        g_autofree char *name = g_strdup_printf("%s:%" G_GUINT64_FORMAT, source->name, row->number);
        add_row(preview, text_of(name), cells, width);
    }
}

/* What is no table shows as one with a single column. */
static bool show_source(void *pointer, const Source *source)
{
    Preview *preview = pointer;
    Datum *column = ARENA_NEW(&preview->answer->arena, Datum, 1);
    *column = ANSWER_RECORD(preview->answer, datum_string("text"), datum_string("text"),
                            datum_boolean(true));
    add_source(preview, source, false, datum_list(column, 1));
    return true;
}

static bool show_document(void *pointer, const Document *document, JitaiError **error G_GNUC_UNUSED)
{
    Preview *preview = pointer;
    if (latest_rows(preview)->count < preview->row_count) {
        Datum *cell = ARENA_NEW(&preview->answer->arena, Datum, 1);
        *cell = answer_text(preview->answer, document->text);
        add_row(preview, document->name, cell, 1);
    }
    return true;
}

JitaiAnswer *preview_create(JitaiCorpus *corpus, uint32_t row_count, JitaiError **error)
{
    g_autoptr(JitaiAnswer) answer = answer_create();
    Preview preview = {answer, ANSWER_TABLE(answer, "sources", FOR_ALL, SOURCE_COLUMNS), row_count};
    CorpusHandler handler = {show_source, show_document, &preview, show_table};
    JitaiObserver notes = answer_observer(answer);
    return corpus_read(corpus, &handler, &notes, error) ? g_steal_pointer(&answer) : NULL;
}
