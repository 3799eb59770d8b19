/* The documents' other columns. */
#include "query/fields/cells.h"

#include "base/intern.h"

static void read_field(const Statement *row, Arena *arena, void *field)
{
    *(FieldName *)field = (FieldName){column_integer(row, 0), column_copy(row, 1, arena)};
}

FieldName *fields_list(JitaiKnowledge *knowledge, Arena *arena, uint32_t *count)
{
    Statement *select = knowledge_statement(knowledge, "SELECT id, name FROM fields ORDER BY id");
    return rows_read(select, sizeof(FieldName), read_field, arena, count);
}

Text fields_value(JitaiKnowledge *knowledge, FieldName field, uint32_t document, Arena *arena)
{
    Statement *select =
        knowledge_statement(knowledge, "SELECT value FROM cells WHERE field = ? AND document = ?");
    return RUN(select, INTEGER(field.id), INTEGER(document)) ? column_copy(select, 0, arena)
                                                             : TEXT("");
}

/* ASCII, kana and common kanji, which normalising would leave as they are. */
static bool is_plain(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character >= 0x80 && !(character >= U'ぁ' && character <= U'ゖ') &&
            !(character >= U'ァ' && character <= U'ー') &&
            !(character >= 0x4E00 && character <= 0x9FFF))
            return false;
    }
    return true;
}

char *loose_key(Text text)
{
    char *key = g_utf8_make_valid(text.size ? text.data : "", (gssize)text.size);
    if (!is_plain(key)) {
        g_autofree char *narrow = g_utf8_normalize(key, -1, G_NORMALIZE_NFKC);
        g_free(key);
        key = g_utf8_casefold(narrow, -1);
    }
    char *end = key;
    for (const char *at = key; *at; at++) {
        if (!g_ascii_isspace(*at))
            *end++ = g_ascii_tolower(*at);
    }
    *end = '\0';
    return key;
}

/* Those whose names hold `part`, a loose key, joined by `separator`. */
static char *list_fields(const FieldName *fields, uint32_t count, const char *part,
                         const char *separator)
{
    GString *list = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *key = loose_key(fields[i].name);
        if (strstr(key, part))
            g_string_append_printf(list, "%s%.*s", list->len ? separator : "",
                                   TEXT_ARGS(fields[i].name));
    }
    return g_strdelimit(g_string_free(list, FALSE), "\r\n\t", ' ');
}

static bool fail_with_fields(const JitaiKnowledge *knowledge, Text name, const FieldName *fields,
                             uint32_t count, JitaiError **error)
{
    const char *path = knowledge->database->name;
    if (!count)
        return FAIL_AT(error, JITAI_ERROR_USAGE, path, 0,
                       "no field \"%.*s\"; its documents have no other columns. Mine a "
                       "spreadsheet, CSV or JSON Lines file that has some.",
                       TEXT_ARGS(name));
    g_autofree char *key = loose_key(name);
    g_autofree char *all = list_fields(fields, count, "", ", ");
    g_autofree char *near = list_fields(fields, *key ? count : 0, key, translate(" or "));
    g_autofree char *guess = g_strdup_printf(translate("Did you mean %s?"), near);
    return FAIL_AT(error, JITAI_ERROR_USAGE, path, 0, "no field \"%.*s\"; the fields are %s. %s",
                   TEXT_ARGS(name), all,
                   *near ? guess : translate("`jitai info` shows their values."));
}

bool field_find(JitaiKnowledge *knowledge, Text name, Arena *arena, FieldName *field,
                JitaiError **error)
{
    uint32_t count;
    const FieldName *fields = fields_list(knowledge, arena, &count);
    g_autofree char *wanted = loose_key(name);
    const FieldName *found = NULL;
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *key = loose_key(fields[i].name);
        if (text_equal(fields[i].name, name) || (!found && g_str_equal(key, wanted)))
            found = &fields[i];
    }
    if (!found)
        return error && database_check(knowledge->database, error) &&
               fail_with_fields(knowledge, name, fields, count, error);
    *field = *found;
    return true;
}

FieldCells field_cells(JitaiKnowledge *knowledge, FieldName field, Arena *arena)
{
    FieldCells cells = {field.name, .document_count = knowledge->document_count};
    cells.members = ARENA_NEW0(arena, uint32_t, cells.document_count);
    g_auto(Interner) values = INTERNER_EMPTY;
    intern(&values, TEXT(""));
    Statement *select =
        knowledge_statement(knowledge, "SELECT document, value FROM cells WHERE field = ?");
    for (BIND(select, INTEGER(field.id)); statement_step(select);) {
        uint64_t document = (uint64_t)column_integer(select, 0);
        if (document < cells.document_count)
            cells.members[document] = intern(&values, column_text(select, 1));
    }
    cells.count = interner_count(&values);
    cells.values = ARENA_NEW(arena, Text, cells.count);
    for (uint32_t i = 0; i < cells.count; i++)
        cells.values[i] = arena_copy(arena, interner_text(&values, i));
    cells.sizes = ARENA_NEW0(arena, uint32_t, cells.count);
    for (uint32_t i = 0; i < cells.document_count; i++)
        cells.sizes[cells.members[i]]++;
    return cells;
}
