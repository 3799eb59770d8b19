/* An event and its pairs counted for each value of a field, or for each period. */
#include "output/answer.h"

#include "output/grid.h"
#include "output/terminal.h"
#include "query/context.h"

enum {
    SHOWN_GROUPS = 12,
    SHOWN_PAIRS = 12,
    LONGEST_SCALE = 31,
    FINDINGS_PER_GROUP = 5,
    WIDEST_GROUP_NAME = 10,
    NARROWEST_PAIR = 32,
    LONGEST_BAR = 24,
};

typedef struct {
    const Grouping *grouping;
    Arena *arena;
    Share whole;            /* the documents asked about, among all in scope */
    const uint32_t *counts; /* of those, for each group */
    uint32_t *order;        /* the groups to list */
    uint32_t listed;
    bool in_sequence; /* they are periods or the steps of a scale, and not sorted by count */
    GArray *pairs;    /* StoredPair */
    GArray *findings; /* NULL for periods */
} CrossTable;

static Share group_share(const CrossTable *cross, uint32_t group)
{
    return (Share){cross->counts[group], cross->grouping->sizes[group]};
}

static Text group_name(const CrossTable *cross, uint32_t group)
{
    if (group != NO_GROUP)
        return cross->grouping->names[group];
    return cross->grouping->dated ? TEXT("(no date)") : TEXT("(empty)");
}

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
    cross->order = ARENA_NEW(cross->arena, uint32_t, grouping->count);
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

/* A cross-table has little to say of a rare pair, however certain. */
static void find_pairs(CrossTable *cross, const Inquiry *inquiry, bool shown)
{
    PairFilter filter = inquiry->filter;
    filter.order = inquiry->question->sort ? filter.order : ORDER_WEIGHT;
    filter.joined = true;
    filter.top = inquiry_top(inquiry, shown ? SHOWN_PAIRS : 0);
    if (!inquiry->subject) {
        pairs_collect(inquiry->knowledge, &filter, cross->pairs, cross->arena);
        return;
    }
    g_autoptr(Neighbours) neighbours =
        neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &filter);
    for (Bearing bearing = BEARING_BEFORE; bearing < BEARING_COUNT; bearing++) {
        for (guint i = 0; i < neighbours->list->len; i++) {
            const Neighbour *neighbour = &g_array_index(neighbours->list, Neighbour, i);
            if (neighbour->bearing == bearing && neighbour->matching.count)
                pair_append_copy(cross->pairs, &neighbour->matching, cross->arena);
        }
    }
}

static void write_row(Table *table, const CrossTable *cross, uint32_t group, const char *kind,
                      const Text texts[2], Share part, Share whole)
{
    TABLE_ADD(table, cell_text(cross->grouping->names[group]), cell_text(text_of(kind)),
              cell_text(texts[0]), cell_text(texts[1]), cell_integer(part.count),
              cell_integer(part.total), cell_real(share_ratio(part)), cell_real(lift(part, whole)),
              cell_boolean(is_unusual(part, whole)));
}

static void write_rows(const CrossTable *cross, const Inquiry *inquiry, Output *output)
{
    static const Column columns[] = {{"group"}, {"kind"},  {"first"}, {"second"}, {"documents"},
                                     {"of"},    {"share"}, {"lift"},  {"unusual"}};
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    Text labels[2] = {inquiry->subject ? inquiry->subject->label : TEXT(""),
                      inquiry->other ? inquiry->other->label : TEXT("")};
    for (uint32_t i = 0; i < cross->listed; i++)
        write_row(table, cross, cross->order[i], "total", labels,
                  group_share(cross, cross->order[i]), cross->whole);
    g_auto(Arena) arena = {0};
    for (guint k = 0; k < cross->pairs->len && !output->error; k++, arena_reset(&arena)) {
        const StoredPair *pair = &g_array_index(cross->pairs, StoredPair, k);
        const uint32_t *counts = grouping_count_pair(cross->grouping, pair, &arena);
        for (const uint32_t *group = cross->order; group < cross->order + cross->listed; group++) {
            if (counts[*group])
                write_row(table, cross, *group, "pair",
                          (Text[]){pair->events[0].text, pair->events[1].text},
                          (Share){counts[*group], cross->counts[*group]},
                          (Share){pair->documents, cross->whole.count});
        }
    }
    for (guint i = 0; cross->findings && i < cross->findings->len; i++) {
        const Finding *finding = &g_array_index(cross->findings, Finding, i);
        write_row(table, cross, finding->group, finding_kind_name(finding->kind),
                  (Text[]){finding->text, TEXT("")}, finding->part, finding->whole);
    }
}

static Text bar(double share, double largest, Arena *arena)
{
    Text drawn = TEXT("");
    for (int i = 0; largest > 0 && i < (int)(LONGEST_BAR * share / largest + 0.5); i++)
        drawn = arena_join(arena, drawn, TEXT("#"));
    return drawn;
}

static void add_findings(const CrossTable *cross, uint32_t group, Table *table)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; cross->findings && i < cross->findings->len; i++) {
        const Finding *finding = &g_array_index(cross->findings, Finding, i);
        if (finding->group == group)
            g_string_append_printf(list, "%s%.*s (%u)",
                                   list->len ? ", " : "typical: ", TEXT_ARGS(finding->text),
                                   finding->part.count);
    }
    if (list->len)
        table_add_detail(table, text_of_buffer(list));
}

static void show_totals(const CrossTable *cross, uint32_t shown, bool has_subject, Output *output)
{
    const Column columns[] = {{arena_copy(cross->arena, cross->grouping->field).data},
                              {"reports"},
                              {"of"},
                              {"share", STYLE_PERCENT},
                              {""},
                              {"", STYLE_LOOSE}};
    double *shares = ARENA_NEW(cross->arena, double, shown);
    double largest = 0;
    for (uint32_t i = 0; i < shown; i++) {
        Share share = group_share(cross, cross->order[i]);
        shares[i] = share_ratio(has_subject ? share : (Share){share.count, cross->whole.count});
        largest = cross->order[i] == NO_GROUP ? largest : MAX(largest, shares[i]);
    }
    output_gap(output);
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < shown; i++) {
        uint32_t group = cross->order[i];
        Share share = group_share(cross, group);
        bool drawn = cross->in_sequence && group != NO_GROUP;
        TABLE_ADD(table, cell_text(group_name(cross, group)), cell_integer(share.count),
                  has_subject ? cell_integer(share.total) : cell_empty(), cell_real(shares[i]),
                  cell_boolean(is_unusual(share, cross->whole)),
                  cell_text(drawn ? bar(shares[i], largest, cross->arena) : TEXT("")));
        add_findings(cross, group, table);
    }
}

static Text pair_label(const StoredPair *pair, Arena *arena)
{
    return arena_printf(arena, "%.*s → %.*s", TEXT_ARGS(pair->events[0].text),
                        TEXT_ARGS(pair->events[1].text));
}

/* The groups that fit beside the pairs: the largest, or the latest periods. */
static uint32_t choose_columns(const CrossTable *cross, unsigned width, uint32_t *groups,
                               Column *columns)
{
    bool dated = cross->grouping->dated;
    unsigned used = NARROWEST_PAIR;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cross->listed && count < SHOWN_GROUPS; i++) {
        uint32_t group = cross->order[dated ? cross->listed - 1 - i : i];
        if (group == NO_GROUP || (!dated && !cross->counts[group]))
            continue;
        Text name = terminal_cut(terminal_line(group_name(cross, group), cross->arena),
                                 WIDEST_GROUP_NAME, cross->arena);
        used += MAX(terminal_width(name), 4) + COLUMN_GAP;
        if (width && used > width && count)
            break;
        uint32_t at = dated ? 0 : count;
        memmove(groups + at + 1, groups + at, (count - at) * sizeof *groups);
        memmove(columns + at + 1, columns + at, (count - at) * sizeof *columns);
        groups[at] = group;
        columns[at] = (Column){name.data, STYLE_RIGHT};
        count++;
    }
    return count;
}

static void show_pairs(const CrossTable *cross, Output *output)
{
    uint32_t groups[SHOWN_GROUPS];
    Column columns[1 + SHOWN_GROUPS] = {{"reports with the pair"}};
    uint32_t count = choose_columns(cross, output->width, groups, columns + 1);
    if (!count || !cross->pairs->len)
        return;
    output_gap(output);
    g_autoptr(Table) table = table_open(output, columns, 1 + count);
    for (guint k = 0; k < cross->pairs->len; k++) {
        const StoredPair *pair = &g_array_index(cross->pairs, StoredPair, k);
        const uint32_t *counts = grouping_count_pair(cross->grouping, pair, cross->arena);
        JitaiCell cells[1 + SHOWN_GROUPS] = {cell_text(pair_label(pair, cross->arena))};
        for (uint32_t i = 0; i < count; i++) {
            Share part = {counts[groups[i]], cross->counts[groups[i]]};
            bool marked = is_unusual(part, (Share){pair->documents, cross->whole.count});
            cells[1 + i] =
                cell_text(arena_printf(cross->arena, "%s%u", marked ? "*" : "", part.count));
        }
        table_add(table, cells);
    }
}

static void note_periods(const CrossTable *cross, bool has_subject, Output *output)
{
    static const char *const verdicts[] = {"is falling", "shows no clear trend", "is rising"};
    const Grouping *grouping = cross->grouping;
    if (has_subject && cross->listed > 1)
        output_note(
            output, "The share %s.",
            verdicts[1 + trend(cross->counts + 1, grouping->sizes + 1, grouping->count - 1)]);
    output_note(output, "No date: %u of these %u report%s.", cross->counts[NO_GROUP],
                cross->whole.count, plural(cross->whole.count));
}

static void show(const CrossTable *cross, const Inquiry *inquiry, Output *output)
{
    if (!cross->whole.count)
        return;
    uint32_t most = MAX(inquiry_top(inquiry, 0), SHOWN_GROUPS);
    uint32_t shown = cross->in_sequence ? cross->listed : MIN(cross->listed, most);
    show_totals(cross, shown, inquiry->subject != NULL, output);
    uint32_t rest = 0;
    for (uint32_t i = shown; i < cross->listed; i++)
        rest += cross->counts[cross->order[i]];
    if (shown < cross->listed)
        output_note(output, "%u more group%s with %u report%s; --format csv lists all.",
                    cross->listed - shown, plural(cross->listed - shown), rest, plural(rest));
    show_pairs(cross, output);
    output_gap(output);
    output_note(output, "* Unusually common there (p < 0.01).");
}

void answer_groups(const Inquiry *inquiry, Output *output)
{
    const Grouping *grouping = inquiry->grouping;
    const DocumentSet *scope = inquiry->filter.scope;
    g_autoptr(DocumentSet) documents = inquiry_documents(inquiry);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(StoredPair));
    g_autoptr(GArray) findings =
        grouping->dated ? NULL
                        : context_of_groups(inquiry->knowledge, inquiry->subject, grouping,
                                            documents, FINDINGS_PER_GROUP, &output->arena);
    CrossTable cross = {grouping,
                        &output->arena,
                        {documents->count, scope ? scope->count : documents->limit},
                        grouping_count_set(grouping, documents, &output->arena),
                        .pairs = pairs,
                        .findings = findings};
    order_groups(&cross);
    find_pairs(&cross, inquiry, output->format == FORMAT_TABLE);
    note_subject(inquiry, documents, output);
    if (output->format == FORMAT_TABLE)
        show(&cross, inquiry, output);
    else
        write_rows(&cross, inquiry, output);
    if (grouping->dated)
        note_periods(&cross, inquiry->subject != NULL, output);
}
