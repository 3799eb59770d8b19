/* Picks documents by their other columns: any of the values given for one field, and all else. */
#include "query/fields/conditions.h"

#include <math.h>

#include "query/fields/calendar.h"
#include "query/fields/choices.h"
#include "query/fields/grouping.h"

enum {
    SHOWN_VALUES = 8,
};

/* How a cell may stand to the typed value. */
enum {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_MORE = 4,
    IS_OTHER = IS_LESS | IS_MORE,
};

/* Each comes before those that it starts with. */
static const struct {
    const char *sign;
    unsigned allowed;
} operators[] = {
    {"!=", IS_OTHER},
    {"！＝", IS_OTHER},
    {"≠", IS_OTHER},
    {"<=", IS_LESS | IS_EQUAL},
    {"＜＝", IS_LESS | IS_EQUAL},
    {"≦", IS_LESS | IS_EQUAL},
    {">=", IS_MORE | IS_EQUAL},
    {"＞＝", IS_MORE | IS_EQUAL},
    {"≧", IS_MORE | IS_EQUAL},
    {"<", IS_LESS},
    {"＜", IS_LESS},
    {">", IS_MORE},
    {"＞", IS_MORE},
    {"=", IS_EQUAL},
    {"＝", IS_EQUAL},
};

typedef struct {
    const char *text;
    PeriodKind period;
    FieldName field; /* unless it is about a period */
    unsigned allowed;
    Text value;
} FieldCondition;

typedef struct {
    JitaiKnowledge *knowledge;
    const char *option;
    const char *date_column;
    const JitaiObserver *observer;
    Arena arena;
} Selector;

static bool is_range(const FieldCondition *condition)
{
    return condition->allowed != IS_EQUAL && condition->allowed != IS_OTHER;
}

/* A name or a value may hold a sign too, so the first that follows a field's name counts. */
static bool read_condition(Selector *selector, const char *text, FieldCondition *condition,
                           JitaiError **error)
{
    Text first = {0};
    for (const char *at = text + !!*text; *at; at++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !g_str_has_prefix(at, operators[i].sign))
            i++;
        if (i == G_N_ELEMENTS(operators))
            continue;
        Text name = {text, (size_t)(at - text)};
        first = first.size ? first : name;
        *condition = (FieldCondition){
            text, period_named(selector->knowledge, name, selector->date_column),
            .allowed = operators[i].allowed, .value = text_of(at + strlen(operators[i].sign))};
        if (condition->period ||
            field_find(selector->knowledge, name, &selector->arena, &condition->field, NULL))
            return true;
    }
    if (first.size)
        return field_find(selector->knowledge, first, &selector->arena, &condition->field, error);
    return FAIL(error, JITAI_ERROR_USAGE,
                "%s \"%s\" needs a field and a value, as in %s 業種=建設業.", selector->option,
                text, selector->option);
}

static void notice_values(Selector *selector, const FieldCondition *condition)
{
    Grouping groups =
        fields_group_values(selector->knowledge, condition->field, NULL, &selector->arena);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 1; i < MIN(groups.count, SHOWN_VALUES + 1); i++)
        g_string_append_printf(list, "%s%.*s", i > 1 ? ", " : "", TEXT_ARGS(groups.names[i]));
    observer_notice(selector->observer, "No report has %.*s=%.*s. Its values are %s%s.",
                    TEXT_ARGS(groups.field), TEXT_ARGS(condition->value),
                    g_strdelimit(list->str, "\r\n\t", ' '),
                    groups.count > SHOWN_VALUES + 1 ? translate(" and more") : "");
}

static bool is_loosely(Text text, const char *wanted)
{
    g_autofree char *key = loose_key(text);
    return g_str_equal(key, wanted);
}

/* Each of these sets how every document stands to the value; 0 where that can't be told. */

static void compare_texts(Selector *selector, const FieldCondition *condition,
                          const FieldCells *cells, uint8_t *standings)
{
    const ChoiceList *choices = cells_choices(cells, &selector->arena);
    g_autofree char *wanted = loose_key(condition->value);
    bool *equal = ARENA_NEW(&selector->arena, bool, cells->count);
    bool any = false;
    for (uint32_t i = 0; i < cells->count; i++) {
        equal[i] = is_loosely(cells->values[i], wanted);
        for (uint32_t k = 0; choices && k < choices[i].count && !equal[i]; k++)
            equal[i] = is_loosely(choices[i].items[k], wanted);
        any |= equal[i];
    }
    for (uint32_t i = 0; i < cells->document_count; i++)
        standings[i] = equal[cells->members[i]] ? IS_EQUAL : IS_OTHER;
    if (!any)
        notice_values(selector, condition);
}

static uint8_t standing_of(double difference)
{
    return isnan(difference) ? 0 : difference < 0 ? IS_LESS : difference > 0 ? IS_MORE : IS_EQUAL;
}

static void compare_amounts(Selector *selector, double amount, const FieldCells *cells,
                            uint8_t *standings)
{
    uint8_t *of_value = ARENA_NEW(&selector->arena, uint8_t, cells->count);
    for (uint32_t i = 0; i < cells->count; i++)
        of_value[i] = standing_of(number_read(cells->values[i], NULL) - amount);
    for (uint32_t i = 0; i < cells->document_count; i++)
        standings[i] = of_value[cells->members[i]];
}

/* As finely as the typed date goes: <=2023 takes in all of that year. */
static void compare_dates(const FieldCondition *condition, CalendarDate typed,
                          const Calendar *calendar, uint8_t *standings)
{
    for (uint32_t i = 0; i < calendar->document_count; i++) {
        CalendarDate date = calendar->dates[i];
        bool has_date = date.year && (date.month || condition->period != PERIOD_MONTH);
        if (!typed.year) /* year= picks the reports without one */
            standings[i] = has_date ? IS_OTHER : IS_EQUAL;
        else if (!date.year || (date.year == typed.year && typed.month && !date.month))
            standings[i] = is_range(condition) ? 0 : IS_OTHER;
        else if (date.year != typed.year || !typed.month)
            standings[i] = standing_of(date.year - typed.year);
        else if (date.month != typed.month || !typed.day || !date.day)
            standings[i] = standing_of(date.month - typed.month);
        else
            standings[i] = standing_of(date.day - typed.day);
    }
}

static bool compare_periods(Selector *selector, const FieldCondition *condition, CalendarDate typed,
                            uint8_t *standings, JitaiError **error)
{
    bool monthly = condition->period == PERIOD_MONTH;
    if ((condition->value.size || is_range(condition)) && !(monthly ? typed.month : typed.year))
        return FAIL(
            error, JITAI_ERROR_USAGE, "%s \"%s\" needs a %s.", selector->option, condition->text,
            monthly ? translate("month, such as 2023-04") : translate("year, such as 2023"));
    Calendar calendar;
    if (!calendar_read(selector->knowledge, selector->date_column, &selector->arena, &calendar,
                       error))
        return false;
    if (!typed.year)
        calendar_set_strays_aside(&calendar, NULL, &selector->arena);
    compare_dates(condition, (CalendarDate){typed.year, monthly ? typed.month : 0}, &calendar,
                  standings);
    return true;
}

static bool compare_range(Selector *selector, const FieldCondition *condition, CalendarDate typed,
                          const FieldCells *cells, uint8_t *standings, JitaiError **error)
{
    bool is_plain;
    double amount = number_read(condition->value, &is_plain);
    bool as_dates = typed.year && (isnan(amount) || (typed.month && !is_plain) ||
                                   text_equal(cells->field, text_of(selector->date_column)) ||
                                   field_holds_dates(selector->knowledge, condition->field));
    if (as_dates) {
        Calendar calendar = calendar_of_cells(cells, &selector->arena);
        compare_dates(condition, typed, &calendar, standings);
    } else if (!isnan(amount)) {
        compare_amounts(selector, amount, cells, standings);
    } else {
        return FAIL(error, JITAI_ERROR_USAGE,
                    "%s \"%s\" needs a number or a date to compare with, such as 30 or 2023/4/1.",
                    selector->option, condition->text);
    }
    uint32_t unread = 0;
    Text example = {0};
    for (uint32_t i = 0; i < cells->document_count; i++) {
        if (!standings[i] && cells->members[i] && !unread++)
            example = cells->values[cells->members[i]];
    }
    if (unread)
        observer_notice(
            selector->observer,
            translate_plural("Left out: %u report whose %.*s is no %s to compare, such as %.*s.",
                             "Left out: %u reports whose %.*s is no %s to compare, such as %.*s.",
                             unread),
            unread, TEXT_ARGS(cells->field), as_dates ? translate("date") : translate("number"),
            TEXT_ARGS(example));
    return true;
}

/* Adds to `met` the documents that meet the condition. */
static bool apply(Selector *selector, const FieldCondition *condition, DocumentSet *met,
                  JitaiError **error)
{
    uint8_t *standings = ARENA_NEW(&selector->arena, uint8_t, met->limit);
    CalendarDate typed = date_read(condition->value, &(DateOrder){DATE_ORDER_UNKNOWN});
    if (condition->period) {
        if (!compare_periods(selector, condition, typed, standings, error))
            return false;
    } else {
        FieldCells cells = field_cells(selector->knowledge, condition->field, &selector->arena);
        if (!is_range(condition))
            compare_texts(selector, condition, &cells, standings);
        else if (!compare_range(selector, condition, typed, &cells, standings, error))
            return false;
    }
    for (uint32_t i = 0; i < met->limit; i++) {
        if (standings[i] & condition->allowed)
            document_set_add(met, i);
    }
    return true;
}

static bool are_alternatives(const FieldCondition *a, const FieldCondition *b)
{
    return a->allowed == IS_EQUAL && b->allowed == IS_EQUAL && a->period == b->period &&
           a->field.id == b->field.id;
}

/* Takes each set of alternatives at its first member, and crosses the others off. */
static bool apply_all(Selector *selector, FieldCondition *all, guint count, DocumentSet *picked,
                      JitaiError **error)
{
    for (guint i = 0; i < count; i++) {
        if (!all[i].allowed)
            continue;
        g_autoptr(DocumentSet) met = document_set_create(picked->limit);
        for (guint k = i; k < count; k++) {
            if (k > i && !are_alternatives(&all[i], &all[k]))
                continue;
            if (!apply(selector, &all[k], met, error))
                return false;
            all[k].allowed = k > i ? 0 : all[k].allowed;
        }
        document_set_keep(picked, met);
    }
    return true;
}

bool fields_select(JitaiKnowledge *knowledge, const char *option, const char *const *conditions,
                   const char *date_column, const JitaiObserver *observer, DocumentSet **picked,
                   JitaiError **error)
{
    *picked = NULL;
    if (!has_items(conditions))
        return true;
    Selector selector = {knowledge, option, date_column, observer};
    guint count = g_strv_length((char **)conditions);
    g_autofree FieldCondition *all = g_new(FieldCondition, count);
    bool sound = knowledge_need_records(knowledge, option, error);
    for (guint i = 0; i < count && sound; i++)
        sound = read_condition(&selector, conditions[i], &all[i], error);
    g_autoptr(DocumentSet) left = document_set_copy(NULL, knowledge->document_count);
    sound = sound && apply_all(&selector, all, count, left, error);
    arena_free(&selector.arena);
    *picked = sound ? g_steal_pointer(&left) : NULL;
    return sound;
}
