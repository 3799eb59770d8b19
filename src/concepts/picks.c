/* Picks a report's effects, settings, requests, measures and outcomes by rule. */
#include "concepts/picks.h"

#include "concepts/blame.h"
#include "concepts/reach.h"

static const float PLAIN_WISH = 0.9F; /* the chance that a side so worded is a request */

/* The chance that a side is one of those wanted, and its claim to be the main one. */
typedef Pick Rule(const Report *report, const Reach *reach, uint32_t side);

/* What comes of it in the end is its main effect, as what started it all is its main cause. */
static Pick as_effect(const Report *report, const Reach *reach, uint32_t side)
{
    bool counts = !reach[side].named && report->tale.story.sides[side].role != PART_MEASURE;
    return (Pick){side, 1 - 0.7F * reach[side].causes, counts ? reach[side].strength : 0};
}

/* The setting of the event, or of something that led to it. */
static Pick as_setting(const Report *report, const Reach *reach, uint32_t side)
{
    const SheetStory *story = &report->tale.story;
    Pick pick = {side, 1, 0};
    if (reach[side].setting == 0 || reach[side].named || story->sides[side].role == PART_MEASURE)
        return pick;
    bool whole = report->spots[0].side == NO_SIDE;
    for (const SheetLink *link = story->links; link < story->links + story->link_count; link++) {
        if (link->cause == side && link->kind == LINK_SETTING)
            pick.told =
                MAX(pick.told, link->confidence * (whole ? 1 : reach[link->effect].strength));
    }
    return pick;
}

/* 案内があれば助かる asks for 案内. */
static float hope_in_condition(const Tale *tale, uint32_t side)
{
    const SheetStory *story = &tale->story;
    uint32_t next = side + 1;
    if (next == story->side_count || story->sides[next].sentence != story->sides[side].sentence)
        return 0;
    return tale_traits(tale, story->sides[next].state)->valence > 0.3F ? 0.8F : 0;
}

/* An adjective takes no order, so in that mood it only allows something: 高くても構わない. */
static bool is_concession(const Tale *tale, const SheetSide *side)
{
    TermId state = gist_head(tale_gist(tale, side->state)).term;
    return side->modality == MODALITY_REQUEST && term_is_known(state) &&
           word_kind(state) == WORD_ADJECTIVE &&
           text_ends_with(tale_saying(tale, side->state)->text, TEXT("い"));
}

float side_hope(const Tale *tale, uint32_t side)
{
    const SheetSide *told = &tale->story.sides[side];
    if (told->modality == MODALITY_CONDITION)
        return hope_in_condition(tale, side);
    bool asks = told->modality == MODALITY_WISH || told->modality == MODALITY_REQUEST ||
                tale_gist(tale, told->state)->wished;
    return asks && !is_concession(tale, told) ? PLAIN_WISH : 0;
}

static Pick as_request(const Report *report, const Reach *reach G_GNUC_UNUSED, uint32_t side)
{
    const Tale *tale = &report->tale;
    const SheetSide *told = &tale->story.sides[side];
    Pick pick = {side, tale_lacks(tale, told->thing) ? 0.5F : 1, 0};
    if (told->role == PART_MEASURE)
        return pick;
    pick.told = told->modality == MODALITY_OBLIGATION ? PLAIN_WISH : side_hope(tale, side);
    if (pick.told > 0 && gist_is_empty(tale_gist(tale, told->text)))
        pick.told = 0;
    return pick;
}

/* A sentence's last clause is what was done, and those before it say how or why. */
static Pick as_measure(const Report *report, const Reach *reach, uint32_t side)
{
    const SheetStory *story = &report->tale.story;
    const SheetSide *told = &story->sides[side];
    if (told->role != PART_MEASURE || gist_is_empty(tale_gist(&report->tale, told->text)))
        return (Pick){side};
    bool ends = side + 1 == story->side_count || told[1].sentence != told->sentence;
    bool has_thing = !tale_lacks(&report->tale, told->thing);
    bool done = told->modality != MODALITY_CONDITION && reach[side].setting < 0.5F;
    /* One word, such as 徹底する, hardly says what is done, and counts only where nothing else
     * does. */
    if (tale_gist(&report->tale, told->text)->count == 1)
        return (Pick){side, 0.01F, done && ends ? 0.45F : 0};
    return (Pick){side, has_thing ? 1 : 0.3F, !done ? 0 : ends ? 0.9F : has_thing ? 0.55F : 0};
}

static Pick as_outcome(const Report *report, const Reach *reach, uint32_t side)
{
    bool real = side_is_real(&report->tale.story.sides[side]);
    return (Pick){side, 1 - 0.3F * reach[side].causes, real ? reach[side].caused : 0};
}

/* Of two that are as good, the one told first is the main one. */
static void pick_by_rule(const Report *report, Rule *rule, Heading heading, GArray *picks)
{
    const float least = 0.4F, patience = 0.9F;
    g_autofree Reach *reach = report_reach(report, heading);
    uint32_t first = picks->len;
    float total = 0, priority = 1;
    for (uint32_t side = 0; side < report->tale.story.side_count; side++) {
        Pick pick = rule(report, reach, side);
        if (pick.told < least)
            continue;
        total += pick.main *= pick.told * priority;
        priority = MAX(priority * patience, least);
        g_array_append_val(picks, pick);
    }
    for (uint32_t i = first; i < picks->len; i++)
        g_array_index(picks, Pick, i).main /= total;
}

Report report_at(Stories *stories, const CodingRequest *request, uint32_t *at, bool good)
{
    const Spot *spots = &request->spots[*at];
    Report report = {stories_tale(stories, spots->document), spots, 0, good, request->only_linked};
    for (; *at < request->spot_count && request->spots[*at].document == spots->document; ++*at)
        report.spot_count++;
    return report;
}

void report_pick(const Report *report, Topic topic, GArray *picks)
{
    static Rule *const rules[TOPIC_COUNT] = {
        [TOPIC_EFFECTS] = as_effect,   [TOPIC_SETTINGS] = as_setting, [TOPIC_REQUESTS] = as_request,
        [TOPIC_MEASURES] = as_measure, [TOPIC_OUTCOMES] = as_outcome,
    };
    if (topic == TOPIC_CAUSES)
        report_blame(report, picks);
    else
        pick_by_rule(report, rules[topic], topic == TOPIC_EFFECTS ? TOWARD_EFFECTS : TOWARD_CAUSES,
                     picks);
}
