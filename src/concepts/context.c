/* Draws each concept toward the report's other likely causes, and toward the clause before it. */
#include "concepts/context.h"

/* What is added to a meaning of length 1. */
static const float RIVAL_SHARE = 0.4F; /* for a sure rival; twice that if the two are linked */
static const float LEAD_IN_SHARE = 0.25F;

/* A concept that so many reports tell stands on its own, and is drawn half as far. A common step
 * would otherwise fall in with its commonest cause. */
static const float SURE_WEIGHT = 1.5F;

/* The confidence that one leads to the other. */
static float tie_between(const SheetStory *story, uint32_t first, uint32_t second)
{
    for (const SheetLink *link = story->links; link < story->links + story->link_count; link++) {
        if (link->kind == LINK_CAUSE && MIN(link->cause, link->effect) == MIN(first, second) &&
            MAX(link->cause, link->effect) == MAX(first, second))
            return link->confidence;
    }
    return 0;
}

static bool has_lead_in(const Report *report, uint32_t side)
{
    const SheetSide *sides = report->tale.story.sides;
    for (uint32_t i = 0; i < report->spot_count; i++) {
        if (report->spots[i].side == side - 1)
            return false;
    }
    return side && sides[side - 1].sentence == sides[side].sentence;
}

void note_pulls(const Report *report, const Pick *picks, Member *const *members, uint32_t count,
                GArray *pulls)
{
    const Tale *tale = &report->tale;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            float weight = RIVAL_SHARE * picks[i].main * picks[k].main *
                           (1 + tie_between(&tale->story, picks[i].side, picks[k].side));
            Pull both[] = {{members[i], members[k], NULL, weight},
                           {members[k], members[i], NULL, weight}};
            g_array_append_vals(pulls, both, 2);
        }
        uint32_t before = picks[i].side - 1;
        if (has_lead_in(report, picks[i].side)) {
            Pull pull = {members[i], i && picks[i - 1].side == before ? members[i - 1] : NULL,
                         tale_saying(tale, tale->story.sides[before].text),
                         LEAD_IN_SHARE * picks[i].main};
            g_array_append_val(pulls, pull);
        }
    }
}

static void add_pull(Stories *stories, Pull pull, Meaning *context)
{
    if (!pull.rival) {
        Meaning meaning;
        judge_meaning(stories->judge, saying_gist(stories, pull.lead_in), pull.lead_in->text,
                      &meaning);
        meaning_add(context, &meaning, pull.weight);
    } else if (pull.rival->clustered) {
        meaning_add(context, pull.rival->clustered->meaning, pull.weight);
    }
}

void apply_pulls(Stories *stories, const GArray *pulls, Arena *arena)
{
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    for (uint32_t i = 0; i < pulls->len; i++) {
        Pull pull = g_array_index(pulls, Pull, i);
        Clustered *concept = pull.member->clustered;
        if (concept && !concept->context) {
            concept->context = ARENA_NEW0(arena, Meaning, 1);
            g_ptr_array_add(drawn, concept);
        }
        if (concept)
            add_pull(stories, pull, concept->context);
    }
    for (uint32_t i = 0; i < drawn->len; i++) {
        Clustered *concept = drawn->pdata[i];
        float resistance = (concept->weight + 1e-6F) * (1 + concept->weight / SURE_WEIGHT);
        meaning_draw(concept->context, 1 / resistance, concept->meaning);
        concept->meaning = concept->context;
    }
}
