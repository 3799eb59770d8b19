/* The documents' other columns, as filters and as groups. */
#include "query/fields/fields.h"

#include <stdlib.h>

#include "base/intern.h"
#include "query/fields/dates.h"

enum {
    SHOWN_VALUES = 8,
};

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

/* The same for "業種（大分類） 分類名" and "業種(大分類)分類名". */
static char *loose_key(Text text)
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
    g_autofree char *near = list_fields(fields, *key ? count : 0, key, " or ");
    g_autofree char *guess = g_strdup_printf("Did you mean %s?", near);
    bool is_period = g_str_equal(key, "year") || g_str_equal(key, "month");
    return FAIL_AT(error, JITAI_ERROR_USAGE, path, 0, "no field \"%.*s\"; the fields are %s. %s",
                   TEXT_ARGS(name), all,
                   is_period ? "Name the one that holds dates with --date-column."
                   : *near   ? guess
                             : "`jitai info` shows their values.");
}

static bool find_field(JitaiKnowledge *knowledge, Text name, Arena *arena, FieldName *field,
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
        return database_check(knowledge->database, error) &&
               fail_with_fields(knowledge, name, fields, count, error);
    *field = *found;
    return true;
}

/* Makes `count` empty groups, and moves the documents of each old group to `targets[group]`. */
static void regroup(Grouping *grouping, const uint32_t *targets, uint32_t count, Arena *arena)
{
    uint32_t *sizes = ARENA_NEW0(arena, uint32_t, count);
    for (uint32_t i = 0; i < grouping->count; i++)
        sizes[targets[i]] += grouping->sizes[i];
    for (uint32_t i = 0; i < grouping->document_count; i++)
        grouping->members[i] = targets[grouping->members[i]];
    grouping->count = count;
    grouping->sizes = sizes;
    grouping->names = ARENA_NEW(arena, Text, count);
    grouping->names[NO_GROUP] = TEXT("");
}

/* A group for each value as it is written. */
static Grouping group_cells(JitaiKnowledge *knowledge, FieldName field, const DocumentSet *scope,
                            Arena *arena)
{
    Grouping grouping = {field.name, .document_count = knowledge->document_count};
    grouping.members = ARENA_NEW0(arena, uint32_t, knowledge->document_count);
    g_auto(Interner) values = INTERNER_EMPTY;
    intern(&values, TEXT(""));
    Statement *select =
        knowledge_statement(knowledge, "SELECT document, value FROM cells WHERE field = ?");
    for (BIND(select, INTEGER(field.id)); statement_step(select);) {
        uint64_t document = (uint64_t)column_integer(select, 0);
        if (document < knowledge->document_count)
            grouping.members[document] = intern(&values, column_text(select, 1));
    }
    grouping.count = interner_count(&values);
    grouping.names = ARENA_NEW(arena, Text, grouping.count);
    for (uint32_t i = 0; i < grouping.count; i++)
        grouping.names[i] = arena_copy(arena, interner_text(&values, i));
    grouping.sizes = grouping_count_set(&grouping, scope, arena);
    return grouping;
}

static int compare_groups(const void *left, const void *right, void *context)
{
    const Grouping *grouping = context;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    if (grouping->sizes[a] != grouping->sizes[b])
        return grouping->sizes[a] > grouping->sizes[b] ? -1 : 1;
    return text_compare(grouping->names[a], grouping->names[b]);
}

/* Puts the largest group first. With `loosely`, "建設業 " joins "建設業", under the commoner name.
 */
static void order_groups(Grouping *grouping, bool loosely, Arena *arena)
{
    uint32_t *order = ARENA_NEW(arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++)
        order[i] = i;
    qsort_r(order + 1, grouping->count - 1, sizeof *order, compare_groups, grouping);
    uint32_t *targets = ARENA_NEW(arena, uint32_t, grouping->count);
    g_auto(Interner) keys = INTERNER_EMPTY;
    for (uint32_t i = 0; i < grouping->count; i++) {
        g_autofree char *key = loosely ? loose_key(grouping->names[order[i]]) : NULL;
        targets[order[i]] = loosely ? intern(&keys, text_of(key)) : i;
    }
    Grouping old = *grouping;
    regroup(grouping, targets, loosely ? interner_count(&keys) : old.count, arena);
    for (uint32_t i = old.count - 1; i > 0; i--) {
        if (targets[order[i]] != NO_GROUP)
            grouping->names[targets[order[i]]] = old.names[order[i]];
    }
}

/* A year, or a count of months; 0 if the text does not give it. */
static uint32_t period_of(Text text, bool monthly)
{
    Month date = date_read(text);
    if (!monthly)
        return (uint32_t)date.year;
    return date.month ? (uint32_t)(date.year * 12 + date.month - 1) : 0;
}

static Text period_name(uint32_t period, bool monthly, Arena *arena)
{
    char name[32];
    if (monthly)
        g_snprintf(name, sizeof name, "%u-%02u", period / 12, period % 12 + 1);
    else
        g_snprintf(name, sizeof name, "%u", period);
    return arena_copy(arena, text_of(name));
}

static void group_periods(Grouping *grouping, bool monthly, Arena *arena)
{
    uint32_t *targets = ARENA_NEW(arena, uint32_t, grouping->count);
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < grouping->count; i++) {
        targets[i] = grouping->sizes[i] ? period_of(grouping->names[i], monthly) : 0;
        first = targets[i] ? MIN(first, targets[i]) : first;
        last = MAX(last, targets[i]);
    }
    for (uint32_t i = 0; i < grouping->count; i++)
        targets[i] = targets[i] ? targets[i] - first + 1 : NO_GROUP;
    regroup(grouping, targets, last ? last - first + 2 : 1, arena);
    for (uint32_t i = 1; i < grouping->count; i++)
        grouping->names[i] = period_name(first + i - 1, monthly, arena);
    grouping->field = monthly ? TEXT("month") : TEXT("year");
    grouping->dated = true;
}

Grouping fields_group_values(JitaiKnowledge *knowledge, FieldName field, const DocumentSet *scope,
                             Arena *arena)
{
    Grouping grouping = group_cells(knowledge, field, scope, arena);
    uint32_t written = grouping.count;
    order_groups(&grouping, true, arena);
    if (grouping.count < written)
        order_groups(&grouping, false, arena);
    return grouping;
}

bool fields_group(JitaiKnowledge *knowledge, const char *by, const char *date_column,
                  const DocumentSet *scope, Arena *arena, Grouping *grouping, JitaiError **error)
{
    bool monthly = !g_ascii_strcasecmp(by, "month");
    bool dated = date_column && (monthly || !g_ascii_strcasecmp(by, "year"));
    FieldName field;
    if (!knowledge_need_records(knowledge, "--by", error) ||
        !find_field(knowledge, text_of(dated ? date_column : by), arena, &field, error))
        return false;
    if (!dated) {
        *grouping = fields_group_values(knowledge, field, scope, arena);
        return true;
    }
    *grouping = group_cells(knowledge, field, scope, arena);
    Text example = grouping->names[MIN(1, grouping->count - 1)];
    group_periods(grouping, monthly, arena);
    return grouping->count > 1 || scope ||
           FAIL_AT(error, JITAI_ERROR_USAGE, knowledge->database->name, 0,
                   "no value of \"%s\", such as \"%.*s\", gives a year%s. Name a column of dates "
                   "like 2017/1/5 or 平成29年1月, or group by this one with --by %s.",
                   date_column, TEXT_ARGS(example), monthly ? " and a month" : "", date_column);
}

uint32_t *grouping_count_set(const Grouping *grouping, const DocumentSet *set, Arena *arena)
{
    uint32_t *counts = ARENA_NEW0(arena, uint32_t, grouping->count);
    for (uint32_t i = document_set_next(set, 0); i < grouping->document_count;
         i = document_set_next(set, i + 1))
        counts[grouping->members[i]]++;
    return counts;
}

uint32_t *grouping_count_pair(const Grouping *grouping, const StoredPair *pair, Arena *arena)
{
    uint32_t *counts = ARENA_NEW0(arena, uint32_t, grouping->count);
    DocumentList documents = pair_documents(pair, arena);
    for (uint32_t i = 0; i < documents.count && documents.ids[i] < grouping->document_count; i++)
        counts[grouping->members[documents.ids[i]]]++;
    return counts;
}

typedef struct {
    char *field;
    char *field_key;
    const char *value;
    bool negated;
} FieldCondition;

static void condition_clear(void *pointer)
{
    FieldCondition *condition = pointer;
    g_free(condition->field);
    g_free(condition->field_key);
}

static bool read_condition(const char *text, GArray *conditions, JitaiError **error)
{
    const char *sign = strchr(text, '=') ? strchr(text, '=') : strstr(text, "＝");
    if (!sign || sign == text)
        return FAIL(error, JITAI_ERROR_USAGE,
                    "--where \"%s\" needs a field and a value, as in --where 業種=建設業.", text);
    FieldCondition condition = {.value = g_utf8_next_char(sign), .negated = sign[-1] == '!'};
    condition.field = g_strndup(text, (size_t)(sign - text) - condition.negated);
    condition.field_key = loose_key(text_of(condition.field));
    g_array_append_val(conditions, condition);
    return true;
}

static void notice_values(const Grouping *grouping, const char *value,
                          const JitaiObserver *observer)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 1; i < MIN(grouping->count, SHOWN_VALUES + 1); i++)
        g_string_append_printf(list, "%s%.*s", i > 1 ? ", " : "", TEXT_ARGS(grouping->names[i]));
    observer_notice(observer, "No report has %.*s=%s. Its values are %s%s.",
                    TEXT_ARGS(grouping->field), value, g_strdelimit(list->str, "\r\n\t", ' '),
                    grouping->count > SHOWN_VALUES + 1 ? " and more" : "");
}

/* The group that a typed value names, or `count` if there is none. */
static uint32_t find_group(const Grouping *grouping, const char *value, Arena *arena)
{
    bool monthly = text_equal(grouping->field, TEXT("month"));
    Text typed = text_of(value);
    if (grouping->dated && typed.size)
        typed = period_name(period_of(typed, monthly), monthly, arena);
    g_autofree char *wanted = loose_key(typed);
    for (uint32_t group = 0; group < grouping->count; group++) {
        g_autofree char *key = loose_key(grouping->names[group]);
        if (g_str_equal(key, wanted))
            return group;
    }
    return grouping->count;
}

/* For each group, whether the conditions on the field of `conditions[first]` allow it. */
static bool *allowed_groups(const Grouping *grouping, const GArray *conditions, guint first,
                            const JitaiObserver *observer, Arena *arena)
{
    bool *named[2] = {ARENA_NEW0(arena, bool, grouping->count + 1),
                      ARENA_NEW0(arena, bool, grouping->count + 1)};
    bool any_wanted = false;
    const FieldCondition *all = (const FieldCondition *)conditions->data;
    for (guint i = first; i < conditions->len; i++) {
        if (!g_str_equal(all[i].field_key, all[first].field_key))
            continue;
        uint32_t group = find_group(grouping, all[i].value, arena);
        if (group == grouping->count)
            notice_values(grouping, all[i].value, observer);
        named[all[i].negated][group] = true;
        any_wanted |= !all[i].negated;
    }
    for (uint32_t group = 0; group < grouping->count; group++)
        named[false][group] = (named[false][group] || !any_wanted) && !named[true][group];
    return named[false];
}

static bool is_first_on_field(const GArray *conditions, guint at)
{
    const FieldCondition *all = (const FieldCondition *)conditions->data;
    for (guint i = 0; i < at; i++) {
        if (g_str_equal(all[i].field_key, all[at].field_key))
            return false;
    }
    return true;
}

bool fields_select(JitaiKnowledge *knowledge, const char *const *where, const char *date_column,
                   const JitaiObserver *observer, DocumentSet **scope, JitaiError **error)
{
    *scope = NULL;
    g_autoptr(GArray) conditions = g_array_new(FALSE, FALSE, sizeof(FieldCondition));
    g_array_set_clear_func(conditions, condition_clear);
    for (; where && *where; where++) {
        if (!read_condition(*where, conditions, error) ||
            !knowledge_need_records(knowledge, "--where", error))
            return false;
    }
    g_autoptr(DocumentSet) selected = NULL;
    for (guint i = 0; i < conditions->len; i++) {
        if (!is_first_on_field(conditions, i))
            continue;
        g_auto(Arena) arena = {0};
        Grouping grouping;
        if (!fields_group(knowledge, g_array_index(conditions, FieldCondition, i).field,
                          date_column, NULL, &arena, &grouping, error))
            return false;
        const bool *allowed = allowed_groups(&grouping, conditions, i, observer, &arena);
        DocumentSet *narrower = document_set_create(knowledge->document_count);
        for (uint32_t document = 0; document < knowledge->document_count; document++) {
            if (allowed[grouping.members[document]] && document_set_has(selected, document))
                document_set_add(narrower, document);
        }
        g_free(selected);
        selected = narrower;
    }
    *scope = g_steal_pointer(&selected);
    return true;
}
