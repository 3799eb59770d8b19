/* Picks each report's sides, groups their wordings, and puts each report under one group. */
#include "concepts/coding.h"

#include <stdlib.h>

#include "concepts/blame.h"
#include "concepts/context.h"
#include "concepts/kin.h"
#include "concepts/rows.h"
#include "concepts/rules.h"

enum {
    MOST_CODES = 12
}; /* of one report */

/* The least chance of a main row. A text that is asked about whole is there to give a reason. */
static const float LEAST_MAIN = 0.6F;
static const float LEAST_REASON = 0.15F;
static const float ECHO = 2; /* the weight of a pick that is like a row but not in it */
static const float CHANCE_LIKENESS = 0.1F; /* which unrelated wordings have */

typedef struct {
    uint32_t document;
    uint32_t anchor;
    uint32_t first_pick;
    uint32_t pick_count;
} PickedReport;

typedef struct {
    Stories *stories;
    const CodingRequest *request;
    Arena arena;
    GArray *reports; /* PickedReport */
    GArray *picks;
    GPtrArray *wordings; /* the Member of each pick */
    GPtrArray *members;
    GArray *pulls;
    Map members_by_saying;
    Groups groups;
} Coder;

/* The reason for a rating may be given as a wish, and 自販機がある would then say the opposite. */
static bool is_wished(Topic topic, const Report *report, uint32_t side)
{
    return topic == TOPIC_REQUESTS || (topic == TOPIC_CAUSES && report->spots->side == NO_SIDE &&
                                       side_hope(&report->tale, side) > 0);
}

static Member *member_at(Coder *coder, const Report *report, uint32_t side)
{
    Saying *saying = tale_saying(&report->tale, report->tale.story.sides[side].text);
    bool wished = is_wished(coder->request->topic, report, side);
    Member **member = map_insert(&coder->members_by_saying, 2ULL * saying->number + wished, NULL);
    if (!*member) {
        *member = ARENA_NEW(&coder->arena, Member, 1);
        **member = (Member){saying, 0, {report->spots->document, side}, wished};
        g_ptr_array_add(coder->members, *member);
    }
    return *member;
}

static void pick_reports(Coder *coder)
{
    const CodingRequest *request = coder->request;
    bool good = request->topic == TOPIC_CAUSES && outcome_is_good(coder->stories, request);
    for (uint32_t at = 0; at < request->spot_count;) {
        Report report = report_at(coder->stories, request, &at, good);
        PickedReport picked = {report.spots->document, report.spots->side, coder->picks->len};
        report_pick(&report, request->topic, coder->picks);
        picked.pick_count = coder->picks->len - picked.first_pick;
        g_array_append_val(coder->reports, picked);
        for (uint32_t i = picked.first_pick; i < coder->picks->len; i++) {
            Pick pick = g_array_index(coder->picks, Pick, i);
            Member *member = member_at(coder, &report, pick.side);
            member->weight += pick.main;
            g_ptr_array_add(coder->wordings, member);
        }
        if (request->topic == TOPIC_CAUSES && picked.pick_count)
            note_pulls(&report, &g_array_index(coder->picks, Pick, picked.first_pick),
                       (Member **)coder->wordings->pdata + picked.first_pick, picked.pick_count,
                       coder->pulls);
    }
}

/* What a report's picks in one group come to. */
typedef struct {
    uint32_t group;
    float main;
    float score;
    Pick best;
    const Member *member; /* of `best` */
} Claim;

static int compare_claims(const void *first, const void *second)
{
    const Claim *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->best.side < b->best.side ? -1 : 1;
}

/* A report that says one thing in several ways is about that. So each of its picks speaks for a
 * row as far as it is like the row, even from another. */
static float support_of(const Coder *coder, const PickedReport *picked, uint32_t group)
{
    const Meaning *sum = group_at(&coder->groups, group)->sum;
    float length = meaning_length(sum);
    float support = 0;
    for (uint32_t i = picked->first_pick; i < picked->first_pick + picked->pick_count; i++) {
        const Member *member = coder->wordings->pdata[i];
        if (member->group == NO_GROUP)
            continue;
        float likeness = meaning_likeness(member->clustered->meaning, sum) / length;
        float voice = member->group == group ? likeness : ECHO * MAX(likeness - CHANCE_LIKENESS, 0);
        support += g_array_index(coder->picks, Pick, i).main * voice;
    }
    return support;
}

/* An analyst prefers a row that the table has already, so the odds grow with its size. */
static float score_of(const Coder *coder, const PickedReport *picked, const Claim *claim)
{
    float support = coder->request->topic == TOPIC_CAUSES ? support_of(coder, picked, claim->group)
                                                          : claim->main;
    return support * (1 - claim->best.step) * (group_at(&coder->groups, claim->group)->weight + 1);
}

/* Best first. Returns their number, and in `chance` that the report has a main row. */
static uint32_t find_claims(const Coder *coder, const PickedReport *picked, Claim *claims,
                            float *chance)
{
    uint32_t count = 0;
    *chance = 0;
    for (uint32_t i = picked->first_pick; i < picked->first_pick + picked->pick_count; i++) {
        Pick pick = g_array_index(coder->picks, Pick, i);
        const Member *member = coder->wordings->pdata[i];
        *chance += pick.main;
        Claim *claim = claims;
        while (claim < claims + count && claim->group != member->group)
            claim++;
        if (member->group == NO_GROUP || claim == claims + MOST_CODES)
            continue;
        if (claim == claims + count)
            claims[count++] = (Claim){member->group, 0, 0, pick, member};
        else if (pick.main > claim->best.main)
            *claim = (Claim){member->group, claim->main, 0, pick, member};
        claim->main += pick.main;
    }
    for (uint32_t i = 0; i < count; i++)
        claims[i].score = score_of(coder, picked, &claims[i]);
    qsort(claims, count, sizeof *claims, compare_claims);
    return count;
}

/* Where the codebook has dropped its main row, a report needs another that it surely tells. */
static const Claim *main_claim(const Claim *claims, uint32_t count, float chance)
{
    float kept = 0;
    for (uint32_t i = 0; i < count; i++)
        kept += claims[i].main;
    for (uint32_t i = 0; i < count; i++) {
        if (kept >= chance / 2 || claims[i].best.told >= LEAST_TOLD)
            return &claims[i];
    }
    return NULL;
}

static GroupedReport group_report(Coder *coder, const PickedReport *picked)
{
    Claim claims[MOST_CODES];
    float chance;
    uint32_t count = find_claims(coder, picked, claims, &chance);
    float least = picked->anchor == NO_SIDE ? LEAST_REASON : LEAST_MAIN;
    const Claim *main = chance >= least ? main_claim(claims, count, chance) : NULL;
    const CodingRequest *request = coder->request;
    const Edit *move = codebook_move(request->codebook, request->scope, picked->document);
    Claim moved = {NO_GROUP, 1, .best.side = NO_SIDE};
    if (move && move->name.size)
        moved.group = groups_named(&coder->groups, move->name);
    for (uint32_t i = 0; move && i < count; i++) {
        if (claims[i].group == moved.group)
            moved = (Claim){moved.group, 1, 0, claims[i].best, claims[i].member};
    }
    main = move || !main ? &moved : main;

    Code *others = ARENA_NEW(&coder->arena, Code, count);
    CodedReport report = {picked->document,
                          picked->anchor,
                          {main->group, main->best.side},
                          0,
                          main == &moved && !move ? 1 - chance : main->main,
                          others};
    for (uint32_t i = 0; i < count && main->group != NO_GROUP; i++) {
        if (claims[i].group != main->group && claims[i].best.told >= LEAST_TOLD)
            others[report.other_count++] = (Code){claims[i].group, claims[i].best.side};
    }
    return (GroupedReport){report, main->member};
}

Coding coding_make(Stories *stories, const CodingRequest *request, Arena *arena)
{
    g_autoptr(GArray) reports = g_array_new(FALSE, FALSE, sizeof(PickedReport));
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(Pick));
    g_autoptr(GPtrArray) wordings = g_ptr_array_new();
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GArray) pulls = g_array_new(FALSE, FALSE, sizeof(Pull));
    Coder coder = {stories,  request, {0},   reports,         picks,
                   wordings, members, pulls, MAP_OF(Member *)};
    pick_reports(&coder);
    coder.groups = groups_make(stories, request, members, pulls);

    GroupedReport *grouped = ARENA_NEW(&coder.arena, GroupedReport, reports->len);
    uint32_t count = 0;
    for (uint32_t i = 0; i < reports->len; i++) {
        const PickedReport *picked = &g_array_index(reports, PickedReport, i);
        GroupedReport report = group_report(&coder, picked);
        if (report.report.main.row != NO_GROUP)
            group_at(&coder.groups, report.report.main.row)->documents++;
        if (!request->within || request->within[picked->document / 64] >> picked->document % 64 & 1)
            grouped[count++] = report;
    }
    find_families(stories, &coder.groups);
    Coding coding = rows_make(stories, &coder.groups, grouped, count, arena);
    groups_free(&coder.groups);
    map_free(&coder.members_by_saying);
    arena_free(&coder.arena);
    return coding;
}

const Spot *coding_spots(const Coding *coding, uint32_t row, Arena *arena, uint32_t *count)
{
    Spot *spots = ARENA_NEW(arena, Spot, coding->rows[row].mentions);
    *count = 0;
    for (const CodedReport *report = coding->reports;
         report < coding->reports + coding->report_count; report++) {
        Code code = report->main;
        for (uint32_t i = 0; i < report->other_count && code.row != row; i++)
            code = report->others[i];
        if (code.row == row && code.side != NO_SIDE)
            spots[(*count)++] = (Spot){report->document, code.side};
    }
    return spots;
}

void coding_write_codebook(const Coding *coding, Text scope, GString *out)
{
    codebook_append_heading(out, scope);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Text));
    for (const CodedRow *row = coding->rows;
         row < coding->rows + coding->row_count && row->documents; row++) {
        g_array_set_size(items, 0);
        for (uint32_t i = 0; i < row->wording_count; i++)
            g_array_append_val(items, row->wordings[i].text);
        codebook_append_line(
            out, &(Edit){EDIT_MERGE, scope, row->name, (Text *)items->data, items->len});
        g_string_append_printf(out, "  # %u\n", row->documents);
    }
}
