/* Works out the clues to a report's main cause. */
#include "concepts/suspects.h"

#include <math.h>
#include <stdlib.h>

#include "concepts/reach.h"

/* A tree of causes has no branch along doubtful links. */
static const float LEAST_BRANCH_STRENGTH = 0.35F;

typedef struct {
    const Report *report;
    const Tale *tale;
    const Reach *reach;
    Among among;
    uint32_t count;
    uint32_t sides[MOST_SUSPECTS];
    float strongest;   /* of the suspects' chains to the outcome */
    float surest_link; /* of those out of a suspect */
    float *clue;       /* the next to write */
} Inquest;

#define CLUES(inquest, ...)                                                                        \
    add_clues(inquest, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

static void add_clues(Inquest *inquest, const float *clues, size_t count)
{
    memcpy(inquest->clue, clues, count * sizeof *clues);
    inquest->clue += count;
}

/* A reader often blames what no link ties to the outcome: センターラインを越えた車と衝突した. */
static float claim_of(const Inquest *inquest, uint32_t side)
{
    const SheetSide *told = &inquest->tale->story.sides[side];
    const Reach *reach = &inquest->reach[side];
    if (reach->named || told->role == PART_MEASURE)
        return 0;
    bool only_linked = inquest->report->only_linked;
    if (inquest->among == AMONG_CHAINS &&
        reach->strength > (only_linked ? LEAST_BRANCH_STRENGTH : 0))
        return 4 + reach->strength;
    if (told->role != (inquest->among == AMONG_REASONS ? PART_CAUSE : PART_TEXT) ||
        (inquest->among == AMONG_CHAINS && only_linked))
        return 0;
    return 1 + reach->causes + (float)gist_head(tale_gist(inquest->tale, told->text)).denied;
}

/* Where there are too many, each new one puts out the weakest. */
static void round_up(Inquest *inquest)
{
    float claims[MOST_SUSPECTS];
    for (uint32_t side = 0; side < inquest->tale->story.side_count; side++) {
        float claim = claim_of(inquest, side);
        if (claim == 0)
            continue;
        if (inquest->count == MOST_SUSPECTS) {
            uint32_t weakest = 0;
            for (uint32_t i = 1; i < MOST_SUSPECTS; i++)
                weakest = claims[i] <= claims[weakest] ? i : weakest;
            if (claim <= claims[weakest])
                continue;
            size_t after = --inquest->count - weakest;
            memmove(&claims[weakest], &claims[weakest + 1], after * sizeof *claims);
            memmove(&inquest->sides[weakest], &inquest->sides[weakest + 1],
                    after * sizeof(uint32_t));
        }
        claims[inquest->count] = claim;
        inquest->sides[inquest->count++] = side;
    }
    for (uint32_t i = 0; i < inquest->count; i++) {
        const Reach *reach = &inquest->reach[inquest->sides[i]];
        inquest->strongest = MAX(inquest->strongest, reach->strength);
        inquest->surest_link = MAX(inquest->surest_link, reach->causes);
    }
}

static void describe_report(Inquest *inquest)
{
    const SheetStory *story = &inquest->tale->story;
    uint32_t sentences = story->sides[story->side_count - 1].sentence + 1;
    bool whole = inquest->among != AMONG_CHAINS;
    CLUES(inquest, inquest->among == AMONG_REASONS, 1, whole, inquest->report->good,
          whole * inquest->surest_link, inquest->strongest, 1 / (float)inquest->count,
          logf((float)inquest->count) / 2, logf((float)MIN(sentences, 8)) / 2);
}

static void describe_links(Inquest *inquest, uint32_t side)
{
    const SheetStory *story = &inquest->tale->story;
    float in_setting = 0, conditional = 0, follows = 0;
    for (const SheetLink *link = story->links; link < story->links + story->link_count; link++) {
        if (link->effect == side && link->kind == LINK_SETTING)
            in_setting = MAX(in_setting, link->confidence);
        else if (link->effect == side && inquest->reach[link->cause].named)
            follows = MAX(follows, link->confidence);
        else if (link->cause == side && link->modality == MODALITY_CONDITION)
            conditional = 1;
    }
    Reach reach = inquest->reach[side];
    CLUES(inquest, inquest->among == AMONG_CHAINS && reach.strength == 0, reach.strength,
          sqrtf(reach.strength), reach.strength - inquest->strongest, reach.steps == 1,
          reach.steps == 2, reach.steps > 2, reach.caused, reach.causes,
          reach.strength * (1 - reach.caused), reach.setting, reach.marked * reach.causes,
          in_setting, conditional, follows);
}

static void describe_place(Inquest *inquest, uint32_t suspect)
{
    const SheetStory *story = &inquest->tale->story;
    uint32_t side = inquest->sides[suspect];
    uint32_t sentence = story->sides[side].sentence;
    bool chained = inquest->among == AMONG_CHAINS;
    uint32_t outcome = chained ? inquest->report->spots[0].side : side;
    float sentences = (float)sentence - (float)story->sides[outcome].sentence;
    CLUES(inquest, side < outcome, side + 1 == outcome, chained && sentences == 0,
          MIN(fabsf(sentences), 4) / 4, !suspect, 1 / (float)(suspect + 1),
          suspect + 1 == inquest->count, !side || story->sides[side - 1].sentence != sentence,
          side + 1 == story->side_count || story->sides[side + 1].sentence != sentence,
          sentence == story->sides[inquest->sides[0]].sentence,
          sentence == story->sides[story->side_count - 1].sentence);
}

static void describe_form(Inquest *inquest, const SheetSide *side, const Gist *gist)
{
    GistWord head = gist_head(gist);
    WordKind kind = head.term && term_is_known(head.term) ? word_kind(head.term) : WORD_UNKNOWN;
    Modality modality = side->modality;
    CLUES(inquest, modality == MODALITY_GUESS, modality == MODALITY_CONDITION,
          modality == MODALITY_INTENTION, modality >= MODALITY_WISH && modality <= MODALITY_REQUEST,
          !tale_lacks(inquest->tale, side->thing), side->text == side->state, head.denied,
          gist->unable, gist->wished, gist_is_empty(gist), head.family > 0, kind == WORD_NOUN,
          kind == WORD_VERB, kind == WORD_ADJECTIVE, gist->count == 1,
          (float)MIN(gist->count, 6) / 6,
          text_ends_with(tale_saying(inquest->tale, side->text)->text, TEXT("する")));
}

/* What is worded like the outcome is often only listed with it: 単価が下がり、客数も減った. */
static void describe_echo(Inquest *inquest, const Gist *gist)
{
    const Tale *tale = inquest->tale;
    if (inquest->among != AMONG_CHAINS) {
        CLUES(inquest, 0, 0, 0);
        return;
    }
    const Gist *outcome = tale_gist(tale, tale->story.sides[inquest->report->spots->side].text);
    float shared = 0;
    for (uint32_t i = 0; i < gist->count; i++)
        shared += (float)gist_has_term(outcome, gist->words[i].term) / (float)gist->count;
    CLUES(inquest, shared, gist_pole(gist).scale == gist_pole(outcome).scale,
          gist_is_graded(gist) && gist_is_graded(outcome));
}

/* `inquest->count` for a side that is no suspect. */
static uint32_t place_of(const Inquest *inquest, uint32_t side)
{
    uint32_t place = 0;
    while (place < inquest->count && inquest->sides[place] != side)
        place++;
    return place;
}

static int compare_leads(const void *first, const void *second)
{
    const Lead *a = first, *b = second;
    return a->cause != b->cause ? (int)a->cause - (int)b->cause : (int)a->effect - (int)b->effect;
}

static void find_leads(const Inquest *inquest, Lineup *lineup)
{
    const SheetStory *story = &inquest->tale->story;
    lineup->lead_count = 0;
    for (uint32_t i = 0; i < story->link_count && lineup->lead_count < MOST_LEADS; i++) {
        const SheetLink *link = &story->links[i];
        Lead lead = {place_of(inquest, link->cause), place_of(inquest, link->effect),
                     link->confidence};
        if (link->kind == LINK_CAUSE && MAX(lead.cause, lead.effect) < inquest->count)
            lineup->leads[lineup->lead_count++] = lead;
    }
    qsort(lineup->leads, lineup->lead_count, sizeof(Lead), compare_leads);
}

void line_up_suspects(const Report *report, Among among, Lineup *lineup)
{
    g_autofree Reach *reach = report_reach(report, TOWARD_CAUSES);
    Inquest inquest = {report, &report->tale, reach, among};
    round_up(&inquest);
    find_leads(&inquest, lineup);
    lineup->count = inquest.count;
    for (uint32_t i = 0; i < inquest.count; i++) {
        Suspect *suspect = &lineup->suspects[i];
        suspect->side = inquest.sides[i];
        const SheetSide *side = &report->tale.story.sides[suspect->side];
        const Gist *gist = tale_gist(&report->tale, side->text);
        suspect->outdone = reach[suspect->side].strength > 0 ? 0 : inquest.strongest;
        inquest.clue = suspect->clues;
        describe_report(&inquest);
        describe_links(&inquest, suspect->side);
        describe_place(&inquest, i);
        describe_form(&inquest, side, gist);
        describe_echo(&inquest, gist);
        g_assert(inquest.clue == suspect->clues + CLUE_COUNT);
    }
}
