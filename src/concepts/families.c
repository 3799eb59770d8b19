/* Joins the rows of each family, and counts their reports again. */
#include "concepts/families.h"

#include <stdlib.h>

#include "base/hash.h"
#include "concepts/rows.h"
#include "concepts/tally.h"

typedef struct {
    CodedRow row;
    uint32_t number; /* in order of arrival */
    uint32_t member_count;
    WordingCount *wordings; /* those of `row`, while they are gathered */
    WordingCount *parts;
} Rolled;

typedef struct {
    Rolled *rolled;
    uint32_t count;
    uint32_t *homes;  /* for each old row, the number of its Rolled */
    uint32_t *places; /* and its place among that one's members */
} Rolling;

/* A row that has the name of a family joins it. */
static Rolling sort_into_families(const Coding *coding, Arena *arena)
{
    g_auto(Map) numbers = MAP_OF(uint32_t);
    Rolling rolling = {ARENA_NEW(arena, Rolled, coding->row_count + 1), 0,
                       ARENA_NEW(arena, uint32_t, coding->row_count),
                       ARENA_NEW(arena, uint32_t, coding->row_count)};
    for (uint32_t i = 0; i < coding->row_count; i++) {
        const CodedRow *row = &coding->rows[i];
        Text family = row->family;
        Text name = family.size ? family : row->name;
        bool added;
        uint32_t *number = map_insert(&numbers, hash_text(name), &added);
        if (added) {
            *number = rolling.count++;
            rolling.rolled[*number] = (Rolled){{name, .example = row->example}, *number};
        }
        Rolled *home = &rolling.rolled[*number];
        rolling.homes[i] = *number;
        rolling.places[i] = home->member_count++;
        home->row.family = family.size ? family : home->row.family;
        home->row.documents += row->documents;
        home->row.wording_count += row->wording_count;
    }
    return rolling;
}

static void gather_members(const Coding *coding, const Rolling *rolling, Arena *arena)
{
    for (Rolled *each = rolling->rolled; each < rolling->rolled + rolling->count; each++) {
        each->row.wordings = each->wordings =
            ARENA_NEW(arena, WordingCount, each->row.wording_count + 1);
        each->row.parts = each->parts = ARENA_NEW(arena, WordingCount, each->member_count);
        each->row.wording_count = 0;
    }
    for (uint32_t i = 0; i < coding->row_count; i++) {
        const CodedRow *member = &coding->rows[i];
        Rolled *home = &rolling->rolled[rolling->homes[i]];
        for (uint32_t k = 0; k < member->wording_count; k++)
            home->wordings[home->row.wording_count++] = member->wordings[k];
        if (!home->row.family.size) {
            home->row.parts = member->parts;
            home->row.part_count = member->part_count;
        } else if (member->documents) {
            home->parts[home->row.part_count++] = (WordingCount){member->name, member->documents};
        }
    }
    for (Rolled *each = rolling->rolled; each < rolling->rolled + rolling->count; each++)
        qsort(each->wordings, each->row.wording_count, sizeof(WordingCount),
              compare_wording_counts);
}

/* A report that tells two rows of a family mentions it once. */
static CodedReport roll_report(CodedReport report, const Rolling *rolling, Arena *arena)
{
    if (report.main.row == NO_ROW)
        return report;
    Rolled *main = &rolling->rolled[rolling->homes[report.main.row]];
    report.part = main->row.family.size ? rolling->places[report.main.row] : report.part;
    report.main.row = main->number;
    main->row.mentions++;
    Code *others = ARENA_NEW(arena, Code, report.other_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < report.other_count; i++) {
        uint32_t home = rolling->homes[report.others[i].row];
        bool known = home == main->number;
        for (uint32_t k = 0; k < count; k++)
            known |= others[k].row == home;
        if (!known) {
            others[count++] = (Code){home, report.others[i].side};
            rolling->rolled[home].row.mentions++;
        }
    }
    report.others = others;
    report.other_count = count;
    return report;
}

Coding coding_roll_up(const Coding *coding, Arena *arena)
{
    g_auto(Arena) scratch = {0};
    Rolling rolling = sort_into_families(coding, &scratch);
    gather_members(coding, &rolling, arena);
    CodedReport *reports = ARENA_NEW(arena, CodedReport, coding->report_count);
    for (uint32_t i = 0; i < coding->report_count; i++)
        reports[i] = roll_report(coding->reports[i], &rolling, &scratch);

    qsort(rolling.rolled, rolling.count, sizeof(Rolled), compare_coded_rows);
    CodedRow *rows = ARENA_NEW(arena, CodedRow, rolling.count);
    uint32_t *ranks = ARENA_NEW(&scratch, uint32_t, rolling.count);
    for (uint32_t i = 0; i < rolling.count; i++) {
        rows[i] = rolling.rolled[i].row;
        ranks[rolling.rolled[i].number] = i;
    }
    for (uint32_t i = 0; i < coding->report_count; i++)
        reports[i] = report_in_rows(reports[i], ranks, arena);
    return (Coding){rows, rolling.count, reports, coding->report_count, coding->uncoded};
}
