/* The documents sorted into groups, by a field's values or by period. */
#include "query/fields/grouping.h"

#include "base/hash.h"
#include "base/print.h"
#include "query/fields/calendar.h"
#include "query/fields/choices.h"

uint32_t *grouping_count_set(const Grouping *grouping, const DocumentSet *set, Arena *arena)
{
    uint32_t *counts = ARENA_NEW0(arena, uint32_t, grouping->count);
    for (uint32_t i = document_set_next(set, 0); i < grouping->document_count;
         i = document_set_next(set, i + 1)) {
        GroupList groups = grouping_groups(grouping, i);
        for (uint32_t k = 0; k < groups.count; k++)
            counts[groups.ids[k]]++;
    }
    return counts;
}

Grouping grouping_merge(const Grouping *periods, const uint32_t *targets, uint32_t count,
                        Arena *arena)
{
    Grouping merged = *periods;
    merged.count = count;
    merged.names = ARENA_NEW0(arena, Text, count);
    merged.sizes = ARENA_NEW0(arena, uint32_t, count);
    merged.members = ARENA_NEW(arena, uint32_t, periods->document_count);
    for (uint32_t i = 0; i < periods->count; i++)
        merged.sizes[targets[i]] += periods->sizes[i];
    for (uint32_t i = 0; i < periods->document_count; i++)
        merged.members[i] = targets[periods->members[i]];
    return merged;
}

/* ---- By value ---- */

typedef struct {
    Text name; /* of "建設業 " and "建設業", the commoner */
    uint32_t name_size;
    uint32_t size;
    uint32_t id;
} ValueGroup;

/* The groups of one value, each once. `size` is its documents. */
static GroupList place_value(ChoiceList choices, uint32_t size, Map *groups, Arena *arena)
{
    uint32_t *ids = ARENA_NEW(arena, uint32_t, choices.count);
    uint32_t count = 0;
    for (const Text *name = choices.items; name < choices.items + choices.count; name++) {
        g_autofree char *key = loose_key(*name);
        bool added;
        ValueGroup *group = map_insert(groups, hash_text(text_of(key)), &added);
        if (added)
            group->id = groups->count - 1;
        if (added || (size > group->name_size && group->id != NO_GROUP)) {
            group->name = *name;
            group->name_size = size;
        }
        uint32_t known = 0;
        while (known < count && ids[known] != group->id)
            known++;
        group->size += known == count ? size : 0;
        ids[known] = group->id;
        count += known == count;
    }
    return (GroupList){ids, count};
}

static int compare_groups(const void *left, const void *right)
{
    const ValueGroup *a = left;
    const ValueGroup *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return text_compare(a->name, b->name);
}

/* Names the groups, largest first, and returns the new number of each. */
static uint32_t *order_groups(Grouping *grouping, const Map *groups, Arena *arena)
{
    ValueGroup *order = ARENA_NEW(arena, ValueGroup, groups->count);
    for (uint32_t i = 0; i < groups->count; i++)
        order[i] = *(const ValueGroup *)map_value_at(groups, i);
    qsort(order + 1, groups->count - 1, sizeof *order, compare_groups);
    grouping->count = groups->count;
    grouping->names = ARENA_NEW(arena, Text, groups->count);
    grouping->sizes = ARENA_NEW(arena, uint32_t, groups->count);
    uint32_t *targets = ARENA_NEW(arena, uint32_t, groups->count);
    for (uint32_t i = 0; i < groups->count; i++) {
        targets[order[i].id] = i;
        grouping->names[i] = order[i].name;
        grouping->sizes[i] = order[i].size;
    }
    return targets;
}

Grouping fields_group_values(JitaiKnowledge *knowledge, FieldName field, const DocumentSet *scope,
                             Arena *arena)
{
    FieldCells cells = field_cells(knowledge, field, arena);
    const ChoiceList *choices = cells_choices(&cells, arena);
    Grouping grouping = {field.name, .count = cells.count, .members = cells.members,
                         .document_count = cells.document_count};
    const uint32_t *sizes = grouping_count_set(&grouping, scope, arena);
    g_auto(Map) groups = MAP_OF(ValueGroup);
    GroupList *lists = ARENA_NEW(arena, GroupList, cells.count);
    for (uint32_t i = 0; i < cells.count; i++)
        lists[i] = place_value(choices && choices[i].count ? choices[i]
                                                           : (ChoiceList){&cells.values[i], 1},
                               sizes[i], &groups, arena);
    const uint32_t *targets = order_groups(&grouping, &groups, arena);
    for (uint32_t i = 0; i < cells.count; i++) {
        for (uint32_t *id = (uint32_t *)lists[i].ids; id < lists[i].ids + lists[i].count; id++)
            *id = targets[*id];
    }
    for (uint32_t *member = cells.members; member < cells.members + cells.document_count; member++)
        *member = lists[*member].count == 1 ? lists[*member].ids[0] : grouping.count + *member;
    grouping.combinations = lists;
    if (choices)
        grouping.remark = arena_printf(
            arena, translate("%.*s has several answers in a cell; a report counts under each."),
            TEXT_ARGS(field.name));
    return grouping;
}

/* ---- By period ---- */

static void name_periods(Grouping *grouping, uint32_t first, bool monthly, Arena *arena)
{
    grouping->names = ARENA_NEW0(arena, Text, grouping->count);
    for (uint32_t i = 1, period = first; i < grouping->count; i++, period++)
        grouping->names[i] = monthly ? arena_printf(arena, "%u-%02u", period / 12, period % 12 + 1)
                                     : arena_printf(arena, "%u", period);
}

static Grouping group_periods(const Calendar *calendar, bool monthly, const DocumentSet *scope,
                              Arena *arena)
{
    Grouping grouping = {text_of(monthly ? N_("month") : N_("year")), true,
                         .document_count = calendar->document_count, .remark = calendar->remark};
    uint32_t *members = grouping.members = ARENA_NEW0(arena, uint32_t, calendar->document_count);
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < calendar->document_count; i++) {
        CalendarDate date = calendar->dates[i];
        if (!date.year || (monthly && !date.month) || !document_set_has(scope, i))
            continue;
        members[i] = (uint32_t)(monthly ? month_number(date) : date.year);
        first = MIN(first, members[i]);
        last = MAX(last, members[i]);
    }
    for (uint32_t i = 0; i < calendar->document_count; i++)
        members[i] = members[i] ? members[i] - first + 1 : NO_GROUP;
    grouping.count = last ? last - first + 2 : 1;
    grouping.sizes = grouping_count_set(&grouping, scope, arena);
    name_periods(&grouping, first, monthly, arena);
    return grouping;
}

static bool check_periods(const JitaiKnowledge *knowledge, const Calendar *calendar,
                          const Grouping *grouping, bool monthly, JitaiError **error)
{
    return grouping->count > 1 ||
           FAIL_AT(error, JITAI_ERROR_USAGE, knowledge->database->name, 0,
                   "no value of \"%.*s\", such as \"%.*s\", gives %s. Name a column of dates "
                   "like 2017/1/5 or 平成29年1月, or two, as in --date-column 年,月.",
                   TEXT_ARGS(calendar->field), TEXT_ARGS(calendar->example),
                   monthly ? translate("a year and a month") : translate("a year"));
}

bool fields_group(JitaiKnowledge *knowledge, const char *by, const char *date_column,
                  const DocumentSet *scope, Arena *arena, Grouping *grouping, JitaiError **error)
{
    PeriodKind period = period_named(knowledge, text_of(by), date_column);
    FieldName field;
    Calendar calendar;
    if (!knowledge_need_records(knowledge, "--by", error) ||
        !(period ? calendar_read(knowledge, date_column, arena, &calendar, error)
                 : field_find(knowledge, text_of(by), arena, &field, error)))
        return false;
    bool monthly = period == PERIOD_MONTH;
    if (period)
        calendar_set_strays_aside(&calendar, scope, arena);
    *grouping = period ? group_periods(&calendar, monthly, scope, arena)
                       : fields_group_values(knowledge, field, scope, arena);
    return !period || scope || check_periods(knowledge, &calendar, grouping, monthly, error);
}

bool fields_group_finest(JitaiKnowledge *knowledge, const char *date_column,
                         const DocumentSet *scope, Arena *arena, Grouping *grouping,
                         JitaiError **error)
{
    Calendar calendar;
    if (!calendar_read(knowledge, date_column, arena, &calendar, error))
        return false;
    calendar_set_strays_aside(&calendar, scope, arena);
    *grouping = group_periods(&calendar, true, scope, arena);
    Grouping years = group_periods(&calendar, false, scope, arena);
    uint32_t dated = (scope ? scope->count : calendar.document_count) - years.sizes[NO_GROUP];
    if (2 * (grouping->sizes[NO_GROUP] - years.sizes[NO_GROUP]) > dated)
        *grouping = years;
    return scope || check_periods(knowledge, &calendar, &years, false, error);
}
