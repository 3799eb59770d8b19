/* Counts a table's rows, with their wordings, parts and families. */
#include "concepts/rows.h"

#include <stdlib.h>

#include "base/hash.h"
#include "concepts/tally.h"

typedef struct {
    CodedRow row;
    uint32_t group;
    uint32_t *reports; /* those whose main row it is */
} Draft;

int compare_coded_rows(const void *first, const void *second)
{
    const CodedRow *a = first, *b = second;
    if (a->documents != b->documents)
        return a->documents > b->documents ? -1 : 1;
    if (a->mentions != b->mentions)
        return a->mentions > b->mentions ? -1 : 1;
    return text_compare(a->name, b->name);
}

static void mention(Draft *drafts, uint32_t group, uint32_t report)
{
    if (!drafts[group].row.mentions++)
        drafts[group].row.example = report;
}

/* Largest first, so those that no report tells come last. */
static Draft *count_groups(const Groups *groups, const GroupedReport *reports, uint32_t count,
                           Arena *arena)
{
    Draft *drafts = ARENA_NEW0(arena, Draft, groups->groups->len + 1);
    for (uint32_t i = 0; i < count; i++) {
        const CodedReport *report = &reports[i].report;
        if (report->main.row != NO_GROUP) {
            drafts[report->main.row].row.documents++;
            mention(drafts, report->main.row, i);
        }
        for (uint32_t k = 0; k < report->other_count; k++)
            mention(drafts, report->others[k].row, i);
    }
    for (uint32_t group = 0; group < groups->groups->len; group++) {
        Draft *draft = &drafts[group];
        draft->group = group;
        draft->row.name = group_at(groups, group)->name;
        draft->row.family = group_at(groups, group)->family;
        draft->reports = ARENA_NEW(arena, uint32_t, draft->row.documents);
        draft->row.documents = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = reports[i].report.main.row;
        if (group != NO_GROUP)
            drafts[group].reports[drafts[group].row.documents++] = i;
    }
    qsort(drafts, groups->groups->len, sizeof *drafts, compare_coded_rows);
    return drafts;
}

static Text wording_of(const GroupedReport *report, const CodedRow *row)
{
    return report->member ? report->member->saying->text : row->name;
}

static uint64_t concept_in(const GroupedReport *report)
{
    return report->member ? report->member->concept : 0;
}

/* A part is a concept, under the name of its commonest wording. */
static void count_parts(Draft *draft, const GroupedReport *grouped, CodedReport *reports,
                        Map *tallies, Arena *arena)
{
    CodedRow *row = &draft->row;
    g_auto(Map) commonest = MAP_OF(WordingCount);
    for (uint32_t i = 0; i < row->documents; i++) {
        const GroupedReport *report = &grouped[draft->reports[i]];
        const WordingTally *tally = map_find(tallies, hash_text(wording_of(report, row)));
        WordingCount *best = map_insert(&commonest, concept_in(report), NULL);
        if (compare_wording_counts(&tally->count, best) < 0)
            *best = tally->count;
    }
    if (commonest.count < 2)
        return;
    map_clear(tallies);
    for (uint32_t i = 0; i < row->documents; i++)
        tally_wording(
            tallies,
            ((WordingCount *)map_find(&commonest, concept_in(&grouped[draft->reports[i]])))->text,
            i);
    row->parts = tallied_wordings(tallies, arena);
    row->part_count = tallies->count;
    g_auto(Map) places = MAP_OF(uint32_t);
    for (uint32_t part = 0; part < row->part_count; part++)
        *(uint32_t *)map_insert(&places, hash_text(row->parts[part].text), NULL) = part;
    for (uint32_t i = 0; i < row->documents; i++) {
        const WordingCount *part = map_find(&commonest, concept_in(&grouped[draft->reports[i]]));
        reports[draft->reports[i]].part = *(uint32_t *)map_find(&places, hash_text(part->text));
    }
}

/* The example is worded as the row is named, if any is, and is the surest of those. */
static void count_wordings(Draft *draft, const GroupedReport *grouped, Map *tallies, Arena *arena)
{
    CodedRow *row = &draft->row;
    float best = -1;
    map_clear(tallies);
    for (uint32_t i = 0; i < row->documents; i++) {
        const GroupedReport *report = &grouped[draft->reports[i]];
        tally_wording(tallies, wording_of(report, row), i);
        float clarity = report->member ? report->report.confidence +
                                             (float)text_equal(wording_of(report, row), row->name)
                                       : 0;
        if (clarity > best) {
            best = clarity;
            row->example = draft->reports[i];
        }
    }
    row->wordings = tallied_wordings(tallies, arena);
    row->wording_count = tallies->count;
}

CodedReport report_in_rows(CodedReport report, const uint32_t *row_of_group, Arena *arena)
{
    Code *others = ARENA_NEW(arena, Code, report.other_count);
    for (uint32_t i = 0; i < report.other_count; i++)
        others[i] = (Code){row_of_group[report.others[i].row], report.others[i].side};
    report.others = others;
    report.main.row = report.main.row == NO_GROUP ? NO_ROW : row_of_group[report.main.row];
    return report;
}

Coding rows_make(Stories *stories, const Groups *groups, const GroupedReport *grouped,
                 uint32_t count, Arena *arena)
{
    g_auto(Arena) scratch = {0};
    Draft *drafts = count_groups(groups, grouped, count, &scratch);
    uint32_t *row_of_group = ARENA_NEW(&scratch, uint32_t, groups->groups->len);
    uint32_t row_count = 0;
    for (; drafts[row_count].row.mentions; row_count++)
        row_of_group[drafts[row_count].group] = row_count;

    CodedRow *rows = ARENA_NEW(arena, CodedRow, row_count);
    CodedReport *reports = ARENA_NEW(arena, CodedReport, count);
    Coding coding = {rows, row_count, reports, count, count};
    for (uint32_t i = 0; i < count; i++)
        reports[i] = report_in_rows(grouped[i].report, row_of_group, arena);
    g_auto(Map) tallies = WORDING_TALLIES;
    const RowGroup **row_groups = ARENA_NEW(&scratch, const RowGroup *, row_count);
    for (uint32_t i = 0; i < row_count; i++) {
        count_wordings(&drafts[i], grouped, &tallies, arena);
        count_parts(&drafts[i], grouped, reports, &tallies, arena);
        rows[i] = drafts[i].row;
        row_groups[i] = group_at(groups, drafts[i].group);
        coding.uncoded -= rows[i].documents;
    }
    coding_suggest_merges(&coding, stories, row_groups, arena);
    return coding;
}
