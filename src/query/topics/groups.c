/* An event and its pairs counted for each value of a field, or for each period. */
#include "query/context.h"
#include "query/cross.h"
#include "query/topics/topics.h"

enum {
    FINDINGS_PER_GROUP = 5,
};

typedef struct {
    Inquiry *inquiry;
    CrossTable cross;
    AnswerTable *cells;
} Breakdown;

static void add_cell(Breakdown *breakdown, uint32_t group, const char *kind, const Datum texts[2],
                     Share part, Share whole, bool unusual)
{
    ANSWER_ROW(breakdown->cells, breakdown->cross.names[group], datum_string(kind), texts[0],
               texts[1], datum_integer(part.count), datum_integer(part.total),
               datum_real(share_ratio(part)), datum_real(lift(part, whole)),
               datum_boolean(unusual));
}

static void add_totals(Breakdown *breakdown, CrossTotals totals)
{
    const Inquiry *inquiry = breakdown->inquiry;
    const CrossTable *cross = &breakdown->cross;
    Datum labels[2] = {
        inquiry->subject ? answer_text(inquiry->answer, inquiry->subject->label) : NO_DATUM,
        inquiry->other ? answer_text(inquiry->answer, inquiry->other->label) : NO_DATUM,
    };
    for (const uint32_t *group = cross->order; group < cross->order + cross->listed; group++)
        add_cell(breakdown, *group, "total", labels,
                 (Share){cross->counts[*group], cross->grouping->sizes[*group]}, cross->whole,
                 totals.unusual[*group]);
}

static bool test_pair(void *breakdown, const StoredPair *pair)
{
    g_auto(Arena) arena = {0};
    cross_test(&((Breakdown *)breakdown)->cross, pair_documents(pair, &arena));
    return true;
}

static bool add_pair(void *context, const StoredPair *pair)
{
    Breakdown *breakdown = context;
    CrossTable *cross = &breakdown->cross;
    JitaiAnswer *answer = breakdown->inquiry->answer;
    g_auto(Arena) arena = {0};
    cross_count(cross, pair_documents(pair, &arena));
    const CrossRow *row = &cross->row;
    Datum texts[] = {answer_text(answer, pair->events[0].text),
                     answer_text(answer, pair->events[1].text)};
    uint32_t listed = breakdown->inquiry->audience & FOR_PROGRAMS ? row->group_count : 0;
    for (const uint32_t *group = row->groups; group < row->groups + listed; group++)
        add_cell(breakdown, *group, "pair", texts,
                 (Share){row->counts[*group], cross->counts[*group]},
                 (Share){row->count, cross->whole.count}, cross_is_unusual(cross, *group));
    cross_add_to_grid(cross, answer_record(answer, texts, 2), true);
    return true;
}

static void visit_neighbours(Breakdown *breakdown, const Neighbours *neighbours, PairVisitor *visit)
{
    for (guint i = 0; i < neighbours->list->len; i++) {
        const StoredPair *pair = &g_array_index(neighbours->list, Neighbour, i).matching;
        if (pair->count)
            visit(breakdown, pair);
    }
}

static void add_pairs(Breakdown *breakdown)
{
    static const AnswerColumn members[] = {{"first"}, {"second"}};
    const Inquiry *inquiry = breakdown->inquiry;
    cross_open_grid(&breakdown->cross, (AnswerColumn){NULL, N_("reports with the pair"),
                                                      .members = members, "{0} → {1}"});
    if (!inquiry->subject) {
        PairFilter all = inquiry->filter;
        all.min_documents = MAX(all.min_documents, FEWEST_TESTED);
        pairs_each_count(inquiry->knowledge, &all, test_pair, breakdown);
        pairs_each(inquiry->knowledge, &inquiry->filter, add_pair, breakdown);
        return;
    }
    g_autoptr(Neighbours) neighbours = inquiry_neighbours(inquiry);
    visit_neighbours(breakdown, neighbours, test_pair);
    neighbours_keep_top(neighbours, inquiry->filter.top);
    visit_neighbours(breakdown, neighbours, add_pair);
}

/* For each group, the list of its findings, which are in the order of their groups. */
static Datum *list_typical(const Inquiry *inquiry, const GArray *findings)
{
    JitaiAnswer *answer = inquiry->answer;
    Datum *lists = ARENA_NEW(inquiry->arena, Datum, inquiry->grouping->count);
    for (uint32_t group = 0; group < inquiry->grouping->count; group++)
        lists[group] = datum_list(NULL, 0);
    Datum *items = ARENA_NEW(&answer->arena, Datum, findings->len);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        items[i] = ANSWER_RECORD(answer, answer_text(answer, finding->text),
                                 datum_integer(finding->part.count));
        if (!lists[finding->group].count++)
            lists[finding->group].items = &items[i];
    }
    return lists;
}

void answer_groups(Inquiry *inquiry)
{
    static const AnswerColumn columns[] = {{"group"},  {"kind"},      {"first"},
                                           {"second"}, {"documents"}, {"of"},
                                           {"share"},  {"lift"},      {"unusual"}};
    g_autoptr(DocumentSet) documents = inquiry_documents(inquiry);
    note_subject(inquiry, documents);
    Breakdown breakdown = {inquiry, cross_open(inquiry, documents),
                           ANSWER_TABLE(inquiry->answer, "cells", FOR_PROGRAMS, columns)};
    g_autoptr(GArray) findings =
        inquiry->grouping->dated
            ? g_array_new(FALSE, FALSE, sizeof(Finding))
            : context_of_groups(inquiry->knowledge, inquiry->subject, inquiry->grouping, documents,
                                FINDINGS_PER_GROUP, inquiry->arena);
    CrossTotals totals = cross_totals(&breakdown.cross);
    cross_show_totals(&breakdown.cross, totals, list_typical(inquiry, findings));
    add_totals(&breakdown, totals);
    add_pairs(&breakdown);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        add_cell(&breakdown, finding->group, finding_kind_name(finding->kind),
                 (Datum[]){answer_text(inquiry->answer, finding->text), NO_DATUM}, finding->part,
                 finding->whole, true);
    }
    cross_note(&breakdown.cross, totals, cross_has_unusual_row(&breakdown.cross));
    cross_clear(&breakdown.cross);
}
