/* Follows a story's links from the sides that a question names. */
#include "concepts/reach.h"

enum {
    LONGEST_CHAIN = 8
};

static void note_link(Reach *reach, const SheetLink *link)
{
    Reach *cause = &reach[link->cause];
    if (link->kind == LINK_SETTING) {
        cause->setting = MAX(cause->setting, link->confidence);
        return;
    }
    reach[link->effect].caused = MAX(reach[link->effect].caused, link->confidence);
    if (link->confidence > cause->causes) {
        cause->causes = link->confidence;
        cause->marked = link->marked;
    }
}

/* Whether it gave a better chain. */
static bool follow_link(Reach *reach, const SheetLink *link, Heading heading)
{
    const Reach *from = &reach[heading == TOWARD_CAUSES ? link->effect : link->cause];
    Reach *to = &reach[heading == TOWARD_CAUSES ? link->cause : link->effect];
    if (link->kind != LINK_CAUSE || from->strength * link->confidence <= to->strength)
        return false;
    to->strength = from->strength * link->confidence;
    to->steps = from->steps + 1;
    return true;
}

/* Whether its first `count` words name something of the event's, and nothing else but `aside`. */
static bool keeps_to(const Gist *gist, uint32_t count, const Gist *event, Tie aside)
{
    bool shares = false;
    for (const GistWord *word = gist->words; word < gist->words + count; word++) {
        if (gist_has_term(event, word->term))
            shares = true;
        else if (word->tie != aside)
            return false;
    }
    return shares;
}

/* 来客数が少ない and 来客数が前年より伸びない say again that 客数が減る: the same thing, at the
 * same end of a scale. 来客数の状況 says less, but 観光客が少ない names a new thing, and may be a
 * cause. */
static bool restates(const Gist *gist, const Gist *event)
{
    if (!gist->count || gist->near_miss || gist->wished)
        return false;
    bool same_end = gist_pole(gist).low == gist_pole(event).low;
    if (gist_is_graded(event) && gist_is_graded(gist))
        return same_end && keeps_to(gist, gist->count - 1U, event, TIE_OBLIQUE);
    bool same_head = gist_head(gist).term == gist_head(event).term;
    bool fits = same_head ? same_end && gist->count > 1
                          : gist_is_graded(event) && (same_end || !gist_head(gist).denied);
    return fits && keeps_to(gist, gist->count, event, TIE_COUNT);
}

/* The spots' sides, and those that say the same. */
static void name_sides(const Report *report, Reach *reach)
{
    const Tale *tale = &report->tale;
    const SheetSide *sides = tale->story.sides;
    for (const Spot *spot = report->spots; spot < report->spots + report->spot_count; spot++) {
        if (spot->side >= tale->story.side_count)
            continue;
        const Gist *event = tale_gist(tale, sides[spot->side].text);
        for (uint32_t i = 0; i < tale->story.side_count; i++) {
            if (i == spot->side || (event->count > 1 && side_is_real(&sides[i]) &&
                                    restates(tale_gist(tale, sides[i].text), event)))
                reach[i] = (Reach){.strength = 1, .named = true};
        }
    }
}

Reach *report_reach(const Report *report, Heading heading)
{
    const SheetStory *story = &report->tale.story;
    Reach *reach = g_new0(Reach, story->side_count + 1);
    name_sides(report, reach);
    for (uint32_t i = 0; i < story->link_count; i++)
        note_link(reach, &story->links[i]);
    bool longer = true;
    for (uint32_t round = 0; longer && round < LONGEST_CHAIN; round++) {
        longer = false;
        for (uint32_t i = 0; i < story->link_count; i++)
            longer |= follow_link(reach, &story->links[i], heading);
    }
    return reach;
}
