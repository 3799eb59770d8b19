/* What the page needs to know of a knowledge base before it asks anything. */
#include "workbench/outline.h"

#include "base/cut.h"
#include "base/hash.h"
#include "base/json.h"
#include "query/fields/calendar.h"
#include "query/fields/grouping.h"
#include "query/summary.h"

enum {
    FEW_MONTHS = 24,
    MOST_MONTHS = 60,
    BUSY_MONTH = 50, /* documents */
    LISTED_VALUES = 100,
    SAMPLED_DOCUMENTS = 500,
};

char *outline_title(const char *path)
{
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return name;
}

int64_t outline_report_count(JitaiKnowledge *knowledge)
{
    return knowledge->has_records ? knowledge->document_count
                                  : (int64_t)knowledge_count(knowledge, "documents");
}

const char *const *outline_chosen(const JitaiKnowledge *knowledge, const char *use, Arena *arena)
{
    Text rest = knowledge->settings.lists[LIST_COLUMNS];
    const char **columns = ARENA_NEW0(arena, const char *, rest.size + 1);
    for (size_t count = 0; rest.size;) {
        Text line = text_cut(&rest, '\n');
        if (text_equal(text_cut(&line, ' '), text_of(use)))
            columns[count++] = arena_copy(arena, line).data;
    }
    return columns;
}

/* Fields are found whatever their spaces, so a line break may become one. */
void outline_choose(GString *list, const char *use, const char *column)
{
    g_autofree char *line = g_strdelimit(g_strdup(column), "\n", ' ');
    g_string_append_printf(list, "%s %s\n", use, line);
}

/* Months suit a short span, and a longer one if they are full enough to compare. */
const char *outline_period(JitaiKnowledge *knowledge, const char *column, const DocumentSet *scope)
{
    g_auto(Arena) arena = {0};
    Grouping years, months;
    if (!fields_group(knowledge, "year", column, scope, &arena, &years, NULL))
        return NULL;
    if (!fields_group(knowledge, "month", column, scope, &arena, &months, NULL) ||
        months.sizes[NO_GROUP] != years.sizes[NO_GROUP])
        return "year";
    uint32_t count = months.count - 1;
    uint32_t documents = scope ? scope->count : knowledge->document_count;
    bool suits = count <= FEW_MONTHS || (count <= MOST_MONTHS && documents / count >= BUSY_MONTH);
    return suits ? "month" : "year";
}

static const char *choose_date_column(JitaiKnowledge *knowledge, Arena *arena)
{
    const char *chosen = *outline_chosen(knowledge, "date", arena);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    if (!chosen)
        calendar_list_candidates(knowledge, arena, candidates);
    return candidates->len ? candidates->pdata[0] : chosen;
}

static void write_column(GString *out, Text name, const char *use)
{
    json_open_object(out, NULL);
    json_text(out, "name", name);
    json_text(out, "use", text_of(use));
    json_close_object(out);
}

/* A Part for each column of prose. Only the documents know them, and the latest tell how the base
 * is fed now. */
static Map find_prose_columns(JitaiKnowledge *knowledge, Arena *arena)
{
    Map parts = MAP_OF(Part);
    uint32_t end = knowledge->has_records ? knowledge->document_count : 0;
    for (uint32_t document = end - MIN(end, SAMPLED_DOCUMENTS); document < end; document++) {
        const DocumentRecord *record = knowledge_document(knowledge, document);
        for (uint32_t i = 0; record && i < record->part_count; i++) {
            bool is_new;
            Part *part = map_insert(&parts, hash_text(record->parts[i].column), &is_new);
            if (is_new)
                *part = (Part){.role = record->parts[i].role,
                               .column = arena_copy(arena, record->parts[i].column)};
        }
    }
    return parts;
}

bool outline_has_measures(JitaiKnowledge *knowledge)
{
    g_auto(Arena) arena = {0};
    g_auto(Map) parts = find_prose_columns(knowledge, &arena);
    bool found = false;
    for (uint32_t i = 0; i < parts.count; i++)
        found |= ((const Part *)map_value_at(&parts, i))->role == PART_MEASURE;
    return found;
}

static void write_columns(JitaiKnowledge *knowledge, Arena *arena, GString *out)
{
    static const char *const uses[PART_ROLE_COUNT] = {"text", "cause", "measure"};
    json_open_list(out, "columns");
    g_auto(Map) parts = find_prose_columns(knowledge, arena);
    for (uint32_t i = 0; i < parts.count; i++) {
        const Part *part = map_value_at(&parts, i);
        write_column(out, part->column, uses[part->role]);
    }
    Statement *select = knowledge_statement(
        knowledge, "SELECT id_column FROM sources WHERE id_column <> '' ORDER BY id DESC LIMIT 1");
    if (statement_step(select))
        write_column(out, column_text(select, 0), "id");
    for (const char *const *use = (const char *[]){"outcome", "date", NULL}; *use; use++) {
        for (const char *const *name = outline_chosen(knowledge, *use, arena); *name; name++)
            write_column(out, text_of(*name), *use);
    }
    json_close_list(out);
}

static void write_field(JitaiKnowledge *knowledge, FieldName field, GString *out)
{
    g_auto(Arena) arena = {0};
    Grouping groups = fields_group_values(knowledge, field, NULL, &arena);
    json_open_object(out, NULL);
    json_text(out, "name", field.name);
    json_integer(out, "distinct", groups.count - 1);
    json_open_list(out, "values");
    for (uint32_t i = 1; i < MIN(groups.count, LISTED_VALUES + 1); i++) {
        json_open_object(out, NULL);
        json_text(out, "value", groups.names[i]);
        json_integer(out, "documents", groups.sizes[i]);
        json_close_object(out);
    }
    json_close_list(out);
    json_close_object(out);
}

void outline_write(JitaiKnowledge *knowledge, GString *out)
{
    g_auto(Arena) arena = {0};
    const char *date_column = choose_date_column(knowledge, &arena);
    json_integer(out, "documents", outline_report_count(knowledge));
    json_boolean(out, "has_records", knowledge->has_records);
    json_text_or_null(out, "date_column", text_of(date_column));
    json_text_or_null(out, "period", text_of(outline_period(knowledge, date_column, NULL)));
    write_columns(knowledge, &arena, out);
    uint32_t count;
    const FieldName *fields = fields_list(knowledge, &arena, &count);
    json_open_list(out, "fields");
    for (uint32_t i = 0; i < count; i++)
        write_field(knowledge, fields[i], out);
    json_close_list(out);
}
