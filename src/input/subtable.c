/* Joins the rows that are one report: a record is exported once for each line of its subtable. */
#include "input/subtable.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/map.h"
#include "input/bounds.h"
#include "input/parted_text.h"

struct Subtables {
    const CorpusHandler *next;
    const JitaiObserver *observer;
    Arena arena;
    GArray *rows; /* the Documents of the report that may still go on */
    size_t bytes;
    PartedText text;
    uint64_t joined;
    char *first_joined;
    JitaiError *error; /* met between two sources, where it can't be returned */
};

Subtables *subtables_create(const CorpusHandler *next, const JitaiObserver *observer)
{
    Subtables *subtables = g_new(Subtables, 1);
    *subtables = (Subtables){next, observer, .rows = g_array_new(FALSE, FALSE, sizeof(Document)),
                             .text = parted_text_create()};
    return subtables;
}

void subtables_destroy(Subtables *subtables)
{
    arena_free(&subtables->arena);
    g_array_unref(subtables->rows);
    parted_text_free(&subtables->text);
    g_free(subtables->first_joined);
    jitai_error_destroy(subtables->error);
    g_free(subtables);
}

static bool is_first(Map *seen, Text column, Text value)
{
    bool added;
    map_insert(seen, hash_join(hash_text(column), hash_text(value)), &added);
    return added;
}

static Document join_prose(const Document *rows, size_t count, PartedText *text)
{
    g_auto(Map) seen = MAP_OF(bool);
    parted_text_clear(text);
    for (PartRole role = 0; role < PART_ROLE_COUNT; role++) {
        for (const Document *row = rows; row < rows + count; row++) {
            for (const Part *part = row->parts; part < row->parts + row->part_count; part++) {
                Text cell = part_slice(part, row->text);
                if (part->role == role && is_first(&seen, part->column, cell))
                    parted_text_add(text, role, part->column, cell);
            }
        }
    }
    return parted_text_document(text);
}

/* A column whose rows differ gets all their values, as a question with several answers has. */
static void join_fields(const Document *rows, size_t count, Arena *arena, Document *report)
{
    typedef struct {
        Text name;
        GString *values;
    } JoinedField;
    g_auto(Map) seen = MAP_OF(bool);
    g_auto(Map) columns = MAP_OF(JoinedField);
    for (const Document *row = rows; row < rows + count; row++) {
        for (const Field *field = row->fields; field < row->fields + row->field_count; field++) {
            if (!is_first(&seen, field->name, field->value))
                continue;
            JoinedField *column = map_insert(&columns, hash_text(field->name), NULL);
            if (column->values)
                g_string_append(column->values, ", ");
            else
                *column = (JoinedField){field->name, g_string_new("")};
            text_append(column->values, field->value);
        }
    }
    Field *fields = ARENA_NEW(arena, Field, columns.count);
    for (uint32_t i = 0; i < columns.count; i++) {
        JoinedField *column = map_value_at(&columns, i);
        fields[i] = (Field){column->name, arena_copy(arena, text_of_buffer(column->values))};
        g_string_free(column->values, TRUE);
    }
    report->fields = fields;
    report->field_count = columns.count;
}

static Document join_rows(Subtables *subtables)
{
    const Document *rows = (const Document *)subtables->rows->data;
    guint count = subtables->rows->len;
    Document report = join_prose(rows, count, &subtables->text);
    join_fields(rows, count, &subtables->arena, &report);
    report.name = rows[0].name;
    report.row = rows[0].row;
    report.by_line = rows[0].by_line;
    for (guint i = 0; i < count && !report.record; i++)
        report.record = rows[i].record;
    if (!subtables->joined)
        subtables->first_joined = g_strdup(report.name.data);
    subtables->joined += count - 1;
    return report;
}

static bool hand_on(Subtables *subtables, JitaiError **error)
{
    if (subtables->error)
        return error_pass(error, g_steal_pointer(&subtables->error));
    if (!subtables->rows->len)
        return true;
    Document report = subtables->rows->len > 1 ? join_rows(subtables)
                                               : g_array_index(subtables->rows, Document, 0);
    bool taken = subtables->next->document(subtables->next->user_data, &report, error);
    g_array_set_size(subtables->rows, 0);
    arena_reset(&subtables->arena);
    subtables->bytes = 0;
    return taken;
}

static bool take_source(void *context, const Source *source)
{
    Subtables *subtables = context;
    JitaiError *cause = NULL;
    if (!hand_on(subtables, &cause))
        subtables->error = cause;
    return !subtables->next->source || subtables->next->source(subtables->next->user_data, source);
}

static bool take_row(void *context, const Document *row, JitaiError **error)
{
    Subtables *subtables = context;
    bool continues =
        subtables->rows->len && g_array_index(subtables->rows, Document, 0).report == row->report;
    if (!continues && !hand_on(subtables, error))
        return false;
    if (!row->report)
        return subtables->next->document(subtables->next->user_data, row, error);
    subtables->bytes += row->text.size + sizeof *row;
    if (continues && subtables->bytes > LIMIT_RECORD_BYTES)
        return FAIL(error, JITAI_ERROR_LIMIT,
                    "the rows of the report \"%.*s\" are over %d MB, which is the limit. Does "
                    "--id-column name the right column?",
                    TEXT_ARGS(row->name), LIMIT_RECORD_MEGABYTES);
    Document copy = document_copy(row, &subtables->arena);
    g_array_append_val(subtables->rows, copy);
    return true;
}

CorpusHandler subtables_handler(Subtables *subtables)
{
    return (CorpusHandler){take_source, take_row, subtables};
}

bool subtables_finish(Subtables *subtables, JitaiError **error)
{
    if (!hand_on(subtables, error))
        return false;
    if (subtables->joined)
        observer_notice(
            subtables->observer,
            translate_plural(
                "joined %" PRIu64 " row to the report above, of the same record (first in %s).",
                "joined %" PRIu64 " rows to the report above, of the same record (first in %s).",
                subtables->joined),
            subtables->joined, subtables->first_joined);
    return true;
}
