/* What a knowledge base holds: its patterns, and its counts, settings, sources and fields. */
#include "query/summary.h"
#include "query/topics/topics.h"

enum {
    USUAL_VALUES = 5,
    SHOWN_SOURCES = 10,
};

void answer_patterns(Inquiry *inquiry)
{
    static const AnswerColumn columns[] = {{"pattern", N_("pattern")},
                                           {"reliability", N_("reliability")},
                                           {"count", N_("count")},
                                           {"reversed", N_("reversed")}};
    uint32_t count;
    const StoredPattern *patterns =
        patterns_list(inquiry->knowledge, &inquiry->answer->arena, &count);
    AnswerTable *table = ANSWER_TABLE(inquiry->answer, "patterns", FOR_ALL, columns);
    for (uint32_t i = 0; i < MIN(count, inquiry_top(inquiry, count)); i++)
        ANSWER_ROW(table, datum_text(patterns[i].name), datum_real(patterns[i].reliability),
                   datum_integer(patterns[i].count), datum_boolean(patterns[i].reversed));
    if (!count)
        answer_note(inquiry->answer, "The knowledge base holds no pattern.");
}

/* The same facts make three tables for people, one flat table, and one object. */
typedef struct {
    const Inquiry *inquiry;
    AnswerTable *flat;
    GArray *members; /* AnswerColumn */
    GArray *values;  /* Datum */
} Inventory;

static void add_member(Inventory *inventory, AnswerColumn column, Datum value)
{
    g_array_append_val(inventory->members, column);
    g_array_append_val(inventory->values, value);
}

/* A list of seeds or synonyms shows as its number of lines. */
static Text brief(Text value, Arena *arena)
{
    uint32_t lines = 1;
    for (size_t i = 0; i + 1 < value.size; i++)
        lines += value.data[i] == '\n';
    return lines > 1 ? arena_printf(arena, translate("%u lines"), lines) : value;
}

/* The settings that people read translated. */
G_GNUC_UNUSED static const char *const setting_names[] = {
    N_("rows"),         N_("sentences"),   N_("pairs"),        N_("method"),
    N_("analysis"),     N_("iterations"),  N_("max_distance"), N_("pairs_per_iteration"),
    N_("parser_model"), N_("roles_model"), N_("words_list"),   N_("records"),
    N_("seeds"),        N_("synonyms"),    N_("ignore"),       N_("codebook"),
    N_("version"),
};

static void add_settings(Inventory *inventory)
{
    static const AnswerColumn columns[] = {{NULL, ""}, {NULL, ""}};
    JitaiAnswer *answer = inventory->inquiry->answer;
    AnswerTable *table = ANSWER_TABLE(answer, "settings", FOR_PEOPLE, columns);
    uint32_t count;
    const StoredSetting *all = settings_list(inventory->inquiry->knowledge, &answer->arena, &count);
    add_member(inventory, (AnswerColumn){"format"}, datum_integer(STORE_FORMAT));
    for (const StoredSetting *setting = all; setting < all + count; setting++) {
        Datum name = datum_text(setting->name);
        add_member(inventory, (AnswerColumn){valid_text(setting->name, &answer->arena).data},
                   setting->is_number ? datum_integer(setting->number)
                                      : datum_exact_text(setting->text));
        ANSWER_ROW(inventory->flat, datum_string("setting"), name, datum_text(setting->text),
                   NO_DATUM);
        if (setting->text.size)
            ANSWER_ROW(table, datum_term(name), datum_text(brief(setting->text, &answer->arena)));
    }
}

static void add_sources(Inventory *inventory)
{
    static const AnswerColumn columns[] = {{"name", N_("source")}, {"documents", N_("reports")}};
    JitaiAnswer *answer = inventory->inquiry->answer;
    AnswerTable *table = ANSWER_TABLE(answer, "sources", FOR_PEOPLE, columns);
    uint32_t count;
    const StoredSource *all = sources_list(inventory->inquiry->knowledge, &answer->arena, &count);
    table->found = count;
    Datum list;
    Datum *items = answer_list(answer, count, &list);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = ANSWER_RECORD(answer, datum_text(all[i].name), datum_integer(all[i].documents));
        ANSWER_ROW(inventory->flat, datum_string("source"), items[i].items[0], NO_DATUM,
                   items[i].items[1]);
        if (i < inquiry_top(inventory->inquiry, SHOWN_SOURCES))
            answer_add_row(table, items[i].items);
    }
    add_member(inventory, (AnswerColumn){"sources", .members = columns}, list);
}

static Datum describe_field(Inventory *inventory, FieldName field)
{
    const Inquiry *inquiry = inventory->inquiry;
    JitaiAnswer *answer = inquiry->answer;
    g_auto(Arena) scratch = {0};
    Grouping groups = fields_group_values(inquiry->knowledge, field, NULL, &scratch);
    Datum name = answer_text(answer, field.name);
    Datum values;
    Datum *items =
        answer_list(answer, MIN(groups.count - 1, inquiry_top(inquiry, USUAL_VALUES)), &values);
    for (uint32_t i = 0; i < values.count; i++) {
        items[i] = ANSWER_RECORD(answer, answer_text(answer, groups.names[i + 1]),
                                 datum_integer(groups.sizes[i + 1]));
        ANSWER_ROW(inventory->flat, datum_string("field"), name, items[i].items[0],
                   items[i].items[1]);
    }
    return ANSWER_RECORD(answer, name,
                         datum_integer(groups.document_count - groups.sizes[NO_GROUP]),
                         datum_integer(groups.count - 1), values);
}

static void add_fields(Inventory *inventory)
{
    static const AnswerColumn value_members[] = {{"value"}, {"documents"}};
    static const AnswerColumn columns[] = {
        {"name", N_("field")},
        {"documents"},
        {"distinct", N_("values")},
        {"values", N_("commonest"), STYLE_LOOSE, .members = value_members, "{0} ({1})"},
    };
    const Inquiry *inquiry = inventory->inquiry;
    AnswerTable *table = ANSWER_TABLE(inquiry->answer, "fields", FOR_PEOPLE, columns);
    uint32_t count;
    const FieldName *fields = fields_list(inquiry->knowledge, inquiry->arena, &count);
    Datum list;
    Datum *items = answer_list(inquiry->answer, count, &list);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = describe_field(inventory, fields[i]);
        answer_add_row(table, items[i].items);
    }
    add_member(inventory, (AnswerColumn){"fields", .members = columns}, list);
}

void answer_info(Inquiry *inquiry)
{
    static const AnswerColumn columns[] = {{"section"}, {"name"}, {"value"}, {"documents"}};
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(AnswerColumn));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Datum));
    Inventory inventory = {inquiry, ANSWER_TABLE(inquiry->answer, "facts", FOR_ROWS, columns),
                           members, values};
    add_settings(&inventory);
    add_sources(&inventory);
    add_fields(&inventory);
    answer_add_row(answer_add_table(inquiry->answer, "info", FOR_JSON,
                                    (const AnswerColumn *)members->data, members->len),
                   (const Datum *)values->data);
}
