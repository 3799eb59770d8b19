/* Counts the documents asked about, and rows of them, in each group. */
#include "query/cross.h"

#include "query/repeats.h"

enum {
    SHOWN_GROUPS = 12,
    SHOWN_ROWS = 12,
    SHOWN_PERIODS = 36,
    LONGEST_SCALE = 31,
};

static int compare_counts(const void *left, const void *right, void *counts)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    const uint32_t *count = counts;
    if (count[a] != count[b])
        return count[a] > count[b] ? -1 : 1;
    return (a > b) - (a < b);
}

static char *narrow_name(Text name)
{
    g_autofree char *valid = g_utf8_make_valid(name.data, (gssize)name.size);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
}

static int compare_steps(const void *left, const void *right, void *names)
{
    g_autofree char *a = narrow_name(((Text *)names)[*(const uint32_t *)left]);
    g_autofree char *b = narrow_name(((Text *)names)[*(const uint32_t *)right]);
    return strverscmp(a, b);
}

/* Months, hours or sizes: 1～9, 10～29, 30～49. */
static bool is_scale(const CrossTable *cross)
{
    bool numbered = cross->listed <= LONGEST_SCALE;
    for (uint32_t i = 0; i < cross->listed && numbered; i++) {
        g_autofree char *name = narrow_name(cross->grouping->names[cross->order[i]]);
        numbered = g_ascii_isdigit(*name);
    }
    return numbered;
}

/* The documents without a value or a date come last. */
static void order_groups(CrossTable *cross)
{
    const Grouping *grouping = cross->grouping;
    cross->order = ARENA_NEW(cross->inquiry->arena, uint32_t, grouping->count);
    for (uint32_t group = NO_GROUP + 1; group < grouping->count; group++) {
        if (grouping->sizes[group])
            cross->order[cross->listed++] = group;
    }
    cross->in_sequence = grouping->dated || is_scale(cross);
    if (!cross->in_sequence)
        qsort_r(cross->order, cross->listed, sizeof *cross->order, compare_counts,
                (void *)cross->counts);
    else if (!grouping->dated)
        qsort_r(cross->order, cross->listed, sizeof *cross->order, compare_steps, grouping->names);
    if (grouping->sizes[NO_GROUP])
        cross->order[cross->listed++] = NO_GROUP;
}

CrossTable cross_open(const Inquiry *inquiry, const DocumentSet *documents)
{
    const Grouping *grouping = inquiry->grouping;
    const DocumentSet *scope = inquiry->filter.scope;
    CrossTable cross = {inquiry,
                        grouping,
                        {documents->count, scope ? scope->count : documents->limit},
                        grouping_count_set(grouping, documents, inquiry->arena)};
    cross.names = ARENA_NEW(inquiry->arena, Datum, grouping->count);
    for (uint32_t group = 0; group < grouping->count; group++)
        cross.names[group] = answer_text(inquiry->answer, grouping->names[group]);
    order_groups(&cross);
    cross.repeats = repeats_among(inquiry->knowledge, documents, grouping);
    const uint32_t *repeated = grouping_count_set(grouping, cross.repeats, inquiry->arena);
    cross.incidents = ARENA_NEW(inquiry->arena, uint32_t, grouping->count);
    for (uint32_t group = 0; group < grouping->count; group++)
        cross.incidents[group] = cross.counts[group] - repeated[group];
    cross.places = ARENA_NEW0(inquiry->arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < cross.listed; i++)
        cross.places[cross.order[i]] = i;
    cross.row.counts = ARENA_NEW0(inquiry->arena, uint32_t, grouping->count);
    cross.row.incidents = ARENA_NEW0(inquiry->arena, uint32_t, grouping->count);
    cross.row.groups = ARENA_NEW(inquiry->arena, uint32_t, grouping->count);
    return cross;
}

void cross_clear(CrossTable *cross)
{
    g_free(cross->repeats);
    family_limit(&cross->row_tests);
}

const char *cross_blank(const CrossTable *cross)
{
    return cross->grouping->dated ? N_("(no date)") : N_("(empty)");
}

CrossTotals cross_totals(const CrossTable *cross)
{
    const Grouping *grouping = cross->grouping;
    Arena *arena = cross->inquiry->arena;
    uint32_t repeated = cross->repeats->count;
    Share whole = {cross->whole.count - repeated, cross->whole.total - repeated};
    uint32_t *sizes = ARENA_NEW(arena, uint32_t, grouping->count);
    double *chances = ARENA_NEW(arena, double, grouping->count);
    TestFamily tests = {0};
    for (uint32_t group = 0; group < grouping->count; group++) {
        sizes[group] = cross_tested_size(cross, group);
        Share part = {cross->incidents[group], sizes[group]};
        chances[group] = part.count >= FEWEST_TESTED ? chance_of_excess(part, whole) : 1;
        if (group != NO_GROUP && part.total >= FEWEST_TESTED)
            family_add(&tests, chances[group]);
    }
    int direction = 0;
    double sloping = 1;
    if (grouping->dated)
        sloping = family_add(&tests, chance_of_trend(cross->incidents + 1, sizes + 1,
                                                     grouping->count - 1, &direction));
    double limit = family_limit(&tests);
    CrossTotals totals = {ARENA_NEW0(arena, bool, grouping->count),
                          .trend = sloping <= limit ? direction : 0};
    for (uint32_t group = NO_GROUP + 1; group < grouping->count; group++) {
        totals.unusual[group] = chances[group] <= limit;
        totals.any_unusual |= totals.unusual[group];
    }
    return totals;
}

static void add_totals_row(const CrossTable *cross, uint32_t group, bool unusual, Datum typical,
                           AnswerTable *table)
{
    bool is_everything = cross->whole.count == cross->whole.total;
    uint32_t count = cross->counts[group];
    uint32_t total = is_everything ? cross->whole.total : cross->grouping->sizes[group];
    Datum share = datum_share(count, total);
    ANSWER_ROW(table, cross->names[group], datum_integer(count), datum_integer(total), share,
               datum_boolean(unusual), cross->in_sequence && group != NO_GROUP ? share : NO_DATUM,
               typical);
}

AnswerTable *cross_show_totals(const CrossTable *cross, CrossTotals totals, const Datum *typical)
{
    static const AnswerColumn typical_members[] = {{"text"}, {"documents"}};
    JitaiAnswer *answer = cross->inquiry->answer;
    const AnswerColumn columns[] = {
        {"group", arena_copy(&answer->arena, cross->grouping->field).data,
         .blank = cross_blank(cross), .verbatim = !cross->grouping->dated},
        {"documents", N_("reports")},
        {"of", N_("of")},
        {"share", N_("share"), STYLE_PERCENT},
        {"unusual", ""},
        {NULL, "", STYLE_BAR},
        {"typical", typical ? N_("typical") : NULL, STYLE_DETAIL, .members = typical_members,
         "{0} ({1})"},
    };
    AnswerTable *table = ANSWER_TABLE(answer, "groups", FOR_PEOPLE, columns);
    table->shown_rows =
        cross->in_sequence ? UINT32_MAX : MAX(inquiry_top(cross->inquiry, 0), SHOWN_GROUPS);
    for (uint32_t i = 0; i < cross->listed && cross->whole.count; i++) {
        uint32_t group = cross->order[i];
        add_totals_row(cross, group, totals.unusual[group], typical ? typical[group] : NO_DATUM,
                       table);
    }
    return table;
}

static int compare_places(const void *a, const void *b, void *places)
{
    return compare_numbers((uint32_t *)places + *(const uint32_t *)a,
                           (uint32_t *)places + *(const uint32_t *)b);
}

void cross_count(CrossTable *cross, DocumentList documents)
{
    CrossRow *row = &cross->row;
    for (uint32_t i = 0; i < row->group_count; i++)
        row->counts[row->groups[i]] = row->incidents[row->groups[i]] = 0;
    *row = (CrossRow){documents.count, row->counts, 0, row->incidents, row->groups};
    for (uint32_t i = 0; i < documents.count; i++) {
        bool fresh = !document_set_has(cross->repeats, documents.ids[i]);
        row->incident_count += fresh;
        GroupList groups = grouping_groups(cross->grouping, documents.ids[i]);
        for (const uint32_t *group = groups.ids; group < groups.ids + groups.count; group++) {
            if (!row->counts[*group]++)
                row->groups[row->group_count++] = *group;
            row->incidents[*group] += fresh;
        }
    }
    qsort_r(row->groups, row->group_count, sizeof *row->groups, compare_places, cross->places);
}

static double chance_in_group(const CrossTable *cross, uint32_t group)
{
    const CrossRow *row = &cross->row;
    if (group == NO_GROUP || row->incidents[group] < FEWEST_TESTED)
        return 1;
    return chance_of_excess(
        (Share){row->incidents[group], cross->incidents[group]},
        (Share){row->incident_count, cross->whole.count - cross->repeats->count});
}

void cross_test(CrossTable *cross, DocumentList documents)
{
    if (documents.count < FEWEST_TESTED)
        return;
    cross_count(cross, documents);
    family_add_thing(&cross->row_tests, cross->row.incident_count);
    for (uint32_t i = 0; i < cross->row.group_count; i++)
        family_note(&cross->row_tests, chance_in_group(cross, cross->row.groups[i]));
}

bool cross_has_unusual_row(CrossTable *cross)
{
    if (cross->row_tests.chances) {
        uint32_t all = cross->whole.count - cross->repeats->count;
        for (uint32_t group = NO_GROUP + 1; group < cross->grouping->count; group++)
            family_add_part(&cross->row_tests, (Share){cross->incidents[group], all});
        cross->row_limit = family_limit(&cross->row_tests);
    }
    return cross->row_limit > 0;
}

bool cross_is_unusual(CrossTable *cross, uint32_t group)
{
    return cross_has_unusual_row(cross) && chance_in_group(cross, group) <= cross->row_limit;
}

void cross_open_grid(CrossTable *cross, AnswerColumn label)
{
    JitaiAnswer *answer = cross->inquiry->answer;
    bool dated = cross->grouping->dated;
    uint32_t *groups = cross->columns = ARENA_NEW(cross->inquiry->arena, uint32_t, cross->listed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < cross->listed; i++) {
        if (cross->order[i] != NO_GROUP && (dated || cross->counts[cross->order[i]]))
            groups[count++] = cross->order[i];
    }
    uint32_t shown = MIN(count, cross->in_sequence ? SHOWN_PERIODS : SHOWN_GROUPS);
    cross->columns += dated ? count - shown : 0;
    AnswerColumn *columns = ARENA_NEW(cross->inquiry->arena, AnswerColumn, shown + 1);
    columns[0] = label;
    for (uint32_t i = 0; i < shown; i++)
        columns[i + 1] =
            (AnswerColumn){NULL, cross->names[cross->columns[i]].text, .verbatim = true};
    cross->grid = answer_add_table(answer, "cross", FOR_PEOPLE, columns, shown + 1);
    cross->grid->shown_rows = inquiry_top(cross->inquiry, SHOWN_ROWS);
    cross->grid->latest_last = dated;
    cross->grid->hidden_columns = count - shown;
}

void cross_add_to_grid(CrossTable *cross, Datum label, bool tested)
{
    Datum cells[1 + MAX(SHOWN_GROUPS, SHOWN_PERIODS)] = {label};
    for (uint32_t i = 1; i < cross->grid->column_count; i++) {
        cells[i] = datum_integer(cross->row.counts[cross->columns[i - 1]]);
        cells[i].starred = tested && cross_is_unusual(cross, cross->columns[i - 1]);
    }
    if (cross->grid->column_count > 1)
        answer_add_row(cross->grid, cells);
}

void cross_note(const CrossTable *cross, CrossTotals totals, bool has_unusual_row)
{
    static const char *const verdicts[] = {N_("The share is falling."),
                                           N_("The share shows no clear trend."),
                                           N_("The share is rising.")};
    JitaiAnswer *answer = cross->inquiry->answer;
    if (!cross->whole.count)
        return;
    answer_note(answer, totals.any_unusual || has_unusual_row
                            ? N_("* More common there than chance explains.")
                            : N_("No count stands out by more than chance explains."));
    if (!cross->grouping->dated)
        return;
    if (cross->whole.count < cross->whole.total && cross->listed > 1) {
        answer_total(answer, "trend", datum_integer(totals.trend));
        answer_note(answer, "%s", translate(verdicts[1 + totals.trend]));
    }
    if (cross->counts[NO_GROUP])
        answer_note(answer,
                    translate_plural("No date: %u of these %u report.",
                                     "No date: %u of these %u reports.", cross->whole.count),
                    cross->counts[NO_GROUP], cross->whole.count);
}
