/* The documents asked about, each with its own columns and the pairs that it holds. */
#include "output/answer.h"

#include "base/intern.h"
#include "output/grid.h"
#include "output/terminal.h"
#include "query/summary.h"

typedef struct {
    JitaiKnowledge *knowledge;
    Output *output;
    const FieldName *fields;
    uint32_t field_count;
    Column *columns; /* the document's name, its fields, its text and, for an event, its pairs */
    uint32_t column_count;
    Map pairs; /* by document, a Text */
} Export;

static void collect_pairs(Export *export, const Inquiry *inquiry)
{
    PairFilter filter = inquiry->filter;
    filter.top = 0;
    g_autoptr(Neighbours) neighbours =
        neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &filter);
    for (guint i = 0; i < neighbours->list->len; i++) {
        const StoredPair *pair = &g_array_index(neighbours->list, Neighbour, i).matching;
        uint32_t count;
        const uint32_t *documents = pair_documents(pair, &neighbours->arena, &count);
        for (uint32_t k = 0; k < count; k++) {
            Text *list = map_insert(&export->pairs, documents[k], NULL);
            *list = arena_printf(&export->output->arena, "%.*s%s%.*s → %.*s", TEXT_ARGS(*list),
                                 list->size ? "; " : "", TEXT_ARGS(pair->events[0].text),
                                 TEXT_ARGS(pair->events[1].text));
        }
    }
}

/* The user's columns keep their names, and ours give way: text_. */
static Column own_column(Text name, Interner *taken, Arena *arena)
{
    while (interner_find(taken, name))
        name = arena_join(arena, name, TEXT("_"));
    intern(taken, name);
    return (Column){arena_copy(arena, valid_text(name, arena)).data};
}

static void name_columns(Export *export, bool with_pairs)
{
    Arena *arena = &export->output->arena;
    g_auto(Interner) taken = INTERNER_EMPTY;
    export->columns = ARENA_NEW(arena, Column, export->field_count + 3);
    export->column_count = 1;
    for (uint32_t i = 0; i < export->field_count; i++)
        export->columns[export->column_count++] = own_column(export->fields[i].name, &taken, arena);
    Text text_column = sources_text_column(export->knowledge, arena);
    export->columns[export->column_count++] =
        own_column(text_column.size ? text_column : TEXT("text"), &taken, arena);
    export->columns[0] = own_column(TEXT("document"), &taken, arena);
    if (with_pairs)
        export->columns[export->column_count++] = own_column(TEXT("pairs"), &taken, arena);
}

static JitaiCell *read_row(const Export *export, uint32_t document, Arena *arena)
{
    JitaiCell *cells = ARENA_NEW(arena, JitaiCell, export->field_count + 3);
    cells[0] = cell_text(knowledge_name(export->knowledge, document, arena));
    for (uint32_t i = 0; i < export->field_count; i++)
        cells[1 + i] =
            cell_text(fields_value(export->knowledge, export->fields[i], document, arena));
    const DocumentRecord *record = knowledge_document(export->knowledge, document);
    const Text *pairs = map_find(&export->pairs, document);
    cells[export->field_count + 1] = record ? cell_text(record->text) : cell_empty();
    cells[export->field_count + 2] = pairs ? cell_text(*pairs) : cell_empty();
    return cells;
}

static void show_line(Output *output, Text text, unsigned indent, Arena *arena)
{
    if (text.size)
        terminal_wrap(output->buffer, terminal_line(text, arena), indent, output->width);
}

/* A row of twenty columns fits no terminal, so each document is a paragraph. */
static void show_row(const Export *export, const JitaiCell *cells, Arena *arena)
{
    Output *output = export->output;
    output_gap(output);
    show_line(output, (Text){cells[0].text, cells[0].size}, 0, arena);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 1; i <= export->field_count; i++) {
        if (cells[i].size)
            g_string_append_printf(list, "%s%s=%s", list->len ? ", " : "", export->columns[i].name,
                                   cells[i].text);
    }
    show_line(output, text_of_buffer(list), DETAIL_INDENT, arena);
    for (uint32_t i = export->field_count + 1; i < export->column_count; i++)
        show_line(output, (Text){cells[i].text, cells[i].size}, DETAIL_INDENT, arena);
}

void answer_documents(const Inquiry *inquiry, Output *output)
{
    g_autoptr(DocumentSet) documents = inquiry_documents(inquiry);
    note_subject(inquiry, documents, output);
    Export export = {inquiry->knowledge, output, .pairs = MAP_OF(Text)};
    export.fields = fields_list(inquiry->knowledge, &output->arena, &export.field_count);
    name_columns(&export, inquiry->subject != NULL);
    if (inquiry->subject)
        collect_pairs(&export, inquiry);
    g_autoptr(Table) table = table_open(output, export.columns, export.column_count);
    g_auto(Arena) arena = {0};
    uint32_t left = inquiry_top(inquiry, UINT32_MAX);
    for (uint32_t i = 0; i < documents->limit && left && output_flow(output); i++) {
        if (!document_set_has(documents, i))
            continue;
        arena_reset(&arena);
        const JitaiCell *cells = read_row(&export, i, &arena);
        if (knowledge_failed(inquiry->knowledge))
            break;
        if (output->format == FORMAT_TABLE)
            show_row(&export, cells, &arena);
        else
            table_add(table, cells);
        left--;
    }
    map_free(&export.pairs);
}
