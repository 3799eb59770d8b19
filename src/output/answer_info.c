/* What a knowledge base holds: its patterns, and its counts, settings, sources and fields. */
#include "output/answer.h"

#include "output/terminal.h"
#include "query/summary.h"

enum {
    USUAL_VALUES = 5,
    SHOWN_SOURCES = 10,
    WIDEST_VALUE = 40,
};

void answer_patterns(const Inquiry *inquiry, Output *output)
{
    static const Column columns[] = {{"pattern"}, {"reliability"}, {"count"}, {"reversed"}};
    uint32_t count;
    const StoredPattern *patterns = patterns_list(inquiry->knowledge, &output->arena, &count);
    Table *table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < count && (!inquiry->filter.top || i < inquiry->filter.top); i++)
        TABLE_ADD(table, cell_text(patterns[i].name), cell_real(patterns[i].reliability),
                  cell_integer(patterns[i].count), cell_boolean(patterns[i].reversed));
    table_close(table);
    if (!count)
        output_note(output, "The knowledge base holds no pattern.");
}

typedef struct {
    Text name;
    uint32_t documents; /* that have a value */
    uint32_t distinct;
    uint32_t count; /* of the commonest values, which follow */
    Text *values;
    uint32_t *sizes;
} FieldSummary;

typedef struct {
    const StoredSetting *settings;
    uint32_t setting_count;
    const StoredSource *sources;
    uint32_t source_count;
    FieldSummary *fields;
    uint32_t field_count;
} Info;

static FieldSummary summarize_field(const Inquiry *inquiry, FieldName field, Arena *arena)
{
    g_auto(Arena) scratch = {0};
    Grouping groups = fields_group_values(inquiry->knowledge, field, NULL, &scratch);
    FieldSummary summary = {field.name, inquiry->knowledge->document_count - groups.sizes[NO_GROUP],
                            groups.count - 1};
    summary.count = (uint32_t)MIN(summary.distinct, inquiry_top(inquiry, USUAL_VALUES));
    summary.values = ARENA_NEW(arena, Text, summary.count);
    summary.sizes = ARENA_NEW(arena, uint32_t, summary.count);
    for (uint32_t i = 0; i < summary.count; i++) {
        summary.values[i] = arena_copy(arena, groups.names[i + 1]);
        summary.sizes[i] = groups.sizes[i + 1];
    }
    return summary;
}

static Info read_info(const Inquiry *inquiry, Arena *arena)
{
    Info info;
    info.settings = settings_list(inquiry->knowledge, arena, &info.setting_count);
    info.sources = sources_list(inquiry->knowledge, arena, &info.source_count);
    const FieldName *fields = fields_list(inquiry->knowledge, arena, &info.field_count);
    info.fields = ARENA_NEW(arena, FieldSummary, info.field_count);
    for (uint32_t i = 0; i < info.field_count; i++)
        info.fields[i] = summarize_field(inquiry, fields[i], arena);
    return info;
}

static void write_field_object(const FieldSummary *field, GString *out, Arena *arena)
{
    old_open_object(out);
    json_member_text(out, "name", field->name, arena);
    json_member_integer(out, "documents", field->documents);
    json_member_integer(out, "distinct", field->distinct);
    old_open_list(out, "values");
    for (uint32_t i = 0; i < field->count; i++) {
        old_open_object(out);
        json_member_text(out, "value", field->values[i], arena);
        json_member_integer(out, "documents", field->sizes[i]);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static void write_object(const Info *info, GString *out, Arena *arena)
{
    old_open_object(out);
    json_member_integer(out, "format", STORE_FORMAT);
    for (uint32_t i = 0; i < info->setting_count; i++) {
        const StoredSetting *setting = &info->settings[i];
        const char *name = valid_text(setting->name, arena).data;
        if (setting->is_number)
            json_member_integer(out, name, setting->number);
        else
            json_member_text(out, name, setting->text, arena);
    }
    old_open_list(out, "sources");
    for (uint32_t i = 0; i < info->source_count; i++) {
        old_open_object(out);
        json_member_text(out, "name", info->sources[i].name, arena);
        json_member_integer(out, "documents", info->sources[i].documents);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
    old_open_list(out, "fields");
    for (uint32_t i = 0; i < info->field_count; i++)
        write_field_object(&info->fields[i], out, arena);
    g_string_append(out, "]}\n");
}

static void write_rows(const Info *info, Output *output)
{
    static const Column columns[] = {{"section"}, {"name"}, {"value"}, {"documents"}};
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < info->setting_count; i++)
        TABLE_ADD(table, cell_text(TEXT("setting")), cell_text(info->settings[i].name),
                  cell_text(info->settings[i].text), cell_empty());
    for (uint32_t i = 0; i < info->source_count; i++)
        TABLE_ADD(table, cell_text(TEXT("source")), cell_text(info->sources[i].name), cell_empty(),
                  cell_integer(info->sources[i].documents));
    for (uint32_t i = 0; i < info->field_count; i++) {
        const FieldSummary *field = &info->fields[i];
        for (uint32_t k = 0; k < field->count; k++)
            TABLE_ADD(table, cell_text(TEXT("field")), cell_text(field->name),
                      cell_text(field->values[k]), cell_integer(field->sizes[k]));
    }
}

/* A list of seeds or synonyms shows as its number of lines. */
static Text brief(Text value, Arena *arena)
{
    uint32_t lines = 1;
    for (size_t i = 0; i + 1 < value.size; i++)
        lines += value.data[i] == '\n';
    return lines > 1 ? arena_printf(arena, "%u lines", lines) : value;
}

static void show_settings(const Info *info, Output *output)
{
    static const Column columns[] = {{""}, {""}};
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < info->setting_count; i++) {
        if (info->settings[i].text.size)
            TABLE_ADD(table, cell_text(info->settings[i].name),
                      cell_text(brief(info->settings[i].text, &output->arena)));
    }
}

static void show_sources(const Info *info, Output *output)
{
    static const Column columns[] = {{"source"}, {"reports"}};
    Table *table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < MIN(info->source_count, SHOWN_SOURCES); i++)
        TABLE_ADD(table, cell_text(info->sources[i].name),
                  cell_integer(info->sources[i].documents));
    table_close(table);
    if (info->source_count > SHOWN_SOURCES)
        output_note(output, "%u more; --format tsv lists them all.",
                    info->source_count - SHOWN_SOURCES);
}

static void show_fields(const Info *info, Output *output)
{
    static const Column columns[] = {{"field"}, {"values"}, {"commonest", STYLE_LOOSE}};
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < info->field_count; i++) {
        const FieldSummary *field = &info->fields[i];
        g_string_truncate(list, 0);
        for (uint32_t k = 0; k < field->count; k++) {
            Text value = terminal_excerpt(field->values[k], 0, 0, WIDEST_VALUE, &output->arena);
            g_string_append_printf(list, "%s%.*s (%u)", k ? ", " : "", TEXT_ARGS(value),
                                   field->sizes[k]);
        }
        TABLE_ADD(table, cell_text(field->name), cell_integer(field->distinct),
                  cell_text(text_of_buffer(list)));
    }
}

void answer_info(const Inquiry *inquiry, Output *output)
{
    Info info = read_info(inquiry, &output->arena);
    if (output->format == FORMAT_JSONL) {
        write_object(&info, output->buffer, &output->arena);
    } else if (output->format != FORMAT_TABLE) {
        write_rows(&info, output);
    } else {
        show_settings(&info, output);
        if (info.source_count)
            output_gap(output);
        show_sources(&info, output);
        if (info.field_count)
            output_gap(output);
        show_fields(&info, output);
    }
}
