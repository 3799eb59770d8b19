/* The date of every document. */
#include "query/fields/calendar.h"

#include "base/cut.h"
#include "base/print.h"

enum {
    SAMPLED_CELLS = 40,
    LONGEST_SAMPLE = 60, /* bytes; prose may start with a date too */
    STRAY_SHARE = 20,    /* at most one date in so many is taken for a mistake, at either end */
    FEWEST_DATES = 8,    /* among which one may be */
    LEAST_GAP = 24,      /* months between a stray date and the rest */
    FIRST_FISCAL_MONTH = 4,
};

/* 25/1/2017 shows how 5/1/2017 is meant, unless 1/25/2017 stands in the same column. */
static DateOrder find_order(const FieldCells *cells, CalendarDate *dates, Text *doubtful)
{
    unsigned shown = 0;
    for (uint32_t i = 0; i < cells->count; i++) {
        DateOrder order = DATE_ORDER_UNKNOWN;
        dates[i] = date_read(cells->values[i], &order);
        shown |= order == DATE_ORDER_DOUBTFUL ? 0 : order;
        *doubtful = order == DATE_ORDER_DOUBTFUL ? cells->values[i] : *doubtful;
    }
    return shown;
}

Calendar calendar_of_cells(const FieldCells *cells, Arena *arena)
{
    Calendar calendar = {ARENA_NEW(arena, CalendarDate, cells->document_count),
                         cells->document_count, cells->field,
                         cells->values[MIN(1, cells->count - 1)]};
    CalendarDate *dates = ARENA_NEW(arena, CalendarDate, cells->count);
    Text doubtful = {0};
    DateOrder order = find_order(cells, dates, &doubtful);
    bool is_clear = order == DATE_DAY_FIRST || order == DATE_MONTH_FIRST;
    for (uint32_t i = 0; i < cells->count && doubtful.size && is_clear; i++)
        dates[i] = date_read(cells->values[i], &(DateOrder){order});
    if (doubtful.size && !is_clear)
        calendar.remark = arena_printf(
            arena,
            translate(
                "%.*s does not show whether the day or the month comes first, so dates like %.*s "
                "give only a year."),
            TEXT_ARGS(cells->field), TEXT_ARGS(doubtful));
    for (uint32_t i = 0; i < cells->document_count; i++)
        calendar.dates[i] = dates[cells->members[i]];
    return calendar;
}

/* January to March of 2023年度 are in 2024. */
static Calendar calendar_of_two(const FieldCells *years, const FieldCells *months, Arena *arena)
{
    Calendar calendar = calendar_of_cells(years, arena);
    int *numbers = ARENA_NEW(arena, int, months->count);
    for (uint32_t i = 0; i < months->count; i++)
        numbers[i] = month_read(months->values[i]);
    bool is_fiscal =
        text_find(years->field, TEXT("年度")) || text_find(calendar.example, TEXT("年度"));
    for (uint32_t i = 0; i < calendar.document_count; i++) {
        int year = calendar.dates[i].year;
        int month = year ? numbers[months->members[i]] : 0;
        calendar.dates[i] =
            (CalendarDate){year + (is_fiscal && month && month < FIRST_FISCAL_MONTH), month};
    }
    return calendar;
}

static int compare_months(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* The first and last month of the dates in scope, without the few that lie far from all others. */
static void find_bulk(const Calendar *calendar, const DocumentSet *scope, int bounds[2])
{
    g_autofree int *months = g_new(int, calendar->document_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < calendar->document_count; i++) {
        if (calendar->dates[i].year && document_set_has(scope, i))
            months[count++] = month_number(calendar->dates[i]);
    }
    bounds[0] = bounds[1] = 0;
    if (!count)
        return;
    qsort(months, count, sizeof *months, compare_months);
    uint32_t low = count < FEWEST_DATES ? 0 : MAX(count / STRAY_SHARE, 1);
    uint32_t high = count - 1 - low;
    int gap = MAX(months[high] - months[low], LEAST_GAP);
    while (low && months[low] - months[low - 1] <= gap)
        low--;
    while (high + 1 < count && months[high + 1] - months[high] <= gap)
        high++;
    bounds[0] = months[low];
    bounds[1] = months[high];
}

void calendar_set_strays_aside(Calendar *calendar, const DocumentSet *scope, Arena *arena)
{
    int bounds[2];
    find_bulk(calendar, scope, bounds);
    uint32_t strays = 0;
    int example = 0;
    for (uint32_t i = 0; i < calendar->document_count; i++) {
        CalendarDate *date = &calendar->dates[i];
        if (date->year && document_set_has(scope, i) &&
            (month_number(*date) < bounds[0] || month_number(*date) > bounds[1])) {
            strays++;
            example = date->year;
            *date = (CalendarDate){0};
        }
    }
    if (strays)
        calendar->remark = arena_printf(
            arena,
            translate_plural(
                "%.*s%sSet aside as no date: %u value far from all others, such as one in %d.",
                "%.*s%sSet aside as no date: %u values far from all others, such as one in %d.",
                strays),
            TEXT_ARGS(calendar->remark), calendar->remark.size ? " " : "", strays, example);
}

typedef bool CellTest(Text value);

static bool holds_mostly(JitaiKnowledge *knowledge, FieldName field, CellTest *test)
{
    Statement *select =
        knowledge_statement(knowledge, "SELECT value FROM cells WHERE field = ? LIMIT ?");
    uint32_t count = 0;
    uint32_t passed = 0;
    for (BIND(select, INTEGER(field.id), INTEGER(SAMPLED_CELLS)); statement_step(select); count++)
        passed += column_text(select, 0).size <= LONGEST_SAMPLE && test(column_text(select, 0));
    return passed && 3 * passed >= 2 * count;
}

static bool is_written_date(Text value)
{
    DateOrder order = DATE_ORDER_UNKNOWN;
    bool has_month = date_read(value, &order).month || order == DATE_ORDER_DOUBTFUL;
    bool is_plain;
    number_read(value, &is_plain);
    return has_month && !is_plain;
}

static bool is_year(Text value)
{
    CalendarDate date = date_read(value, &(DateOrder){DATE_ORDER_UNKNOWN});
    return date.year && !date.month;
}

static bool is_month(Text value)
{
    return month_read(value) != 0;
}

bool field_holds_dates(JitaiKnowledge *knowledge, FieldName field)
{
    return holds_mostly(knowledge, field, is_written_date);
}

static bool is_called(FieldName field, const char *japanese, const char *english)
{
    g_autofree char *key = loose_key(field.name);
    return strstr(key, japanese) || strstr(key, english);
}

void calendar_list_candidates(JitaiKnowledge *knowledge, Arena *arena, GPtrArray *candidates)
{
    uint32_t count;
    const FieldName *fields = fields_list(knowledge, arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        Text name = fields[i].name;
        if (!field_holds_dates(knowledge, fields[i])) {
            if (!is_called(fields[i], "年", "year") || !holds_mostly(knowledge, fields[i], is_year))
                continue;
            if (i + 1 < count && is_called(fields[i + 1], "月", "month") &&
                holds_mostly(knowledge, fields[i + 1], is_month))
                name = arena_printf(arena, "%s,%s", name.data, fields[i + 1].name.data);
        }
        g_ptr_array_add(candidates, (char *)name.data);
    }
}

static bool guess_calendar(JitaiKnowledge *knowledge, Arena *arena, Calendar *calendar,
                           JitaiError **error)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    calendar_list_candidates(knowledge, arena, candidates);
    if (candidates->len == 1) {
        if (!calendar_read(knowledge, candidates->pdata[0], arena, calendar, error))
            return false;
        calendar->remark =
            arena_printf(arena, translate("Dates are from %s.%s%.*s"), (char *)candidates->pdata[0],
                         calendar->remark.size ? " " : "", TEXT_ARGS(calendar->remark));
        return true;
    }
    g_ptr_array_add(candidates, NULL);
    g_autofree char *list = g_strjoinv(translate(" or "), (char **)candidates->pdata);
    return database_check(knowledge->database, error) &&
           FAIL_AT(error, JITAI_ERROR_USAGE, knowledge->database->name, 0,
                   *list ? N_("name the field that holds the dates with --date-column: %s.")
                         : N_("name the field that holds the dates with --date-column.%s"),
                   g_strdelimit(list, "\r\n\t", ' '));
}

bool calendar_read(JitaiKnowledge *knowledge, const char *date_column, Arena *arena,
                   Calendar *calendar, JitaiError **error)
{
    if (!date_column)
        return guess_calendar(knowledge, arena, calendar, error);
    Text rest = text_of(date_column);
    FieldName fields[2] = {0};
    bool is_one = !strchr(date_column, ',') || field_find(knowledge, rest, arena, fields, NULL);
    for (int i = 0; i < 2 - is_one; i++) {
        if (!field_find(knowledge, is_one ? rest : text_cut(&rest, ','), arena, &fields[i], error))
            return false;
    }
    FieldCells first = field_cells(knowledge, fields[0], arena);
    FieldCells months = is_one ? first : field_cells(knowledge, fields[1], arena);
    *calendar = is_one ? calendar_of_cells(&first, arena) : calendar_of_two(&first, &months, arena);
    return true;
}

PeriodKind period_named(JitaiKnowledge *knowledge, Text name, const char *date_column)
{
    g_autofree char *key = loose_key(name);
    PeriodKind kind = g_str_equal(key, "year")    ? PERIOD_YEAR
                      : g_str_equal(key, "month") ? PERIOD_MONTH
                                                  : PERIOD_NONE;
    g_auto(Arena) arena = {0};
    FieldName field;
    return !kind || date_column || !field_find(knowledge, name, &arena, &field, NULL) ? kind
                                                                                      : PERIOD_NONE;
}
