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

Reach *report_reach(const Report *report, Heading heading)
{
    const SheetStory *story = &report->tale.story;
    Reach *reach = g_new0(Reach, story->side_count + 1);
    for (const Spot *spot = report->spots; spot < report->spots + report->spot_count; spot++) {
        if (spot->side < story->side_count)
            reach[spot->side] = (Reach){.strength = 1, .named = true};
    }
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
