/* Which nodes a side's text mentions: its span, and what a reader would miss before it. */
#pragma once

#include "links/scene.h"

enum {
    FARTHEST_WORD = 12, /* nodes before the span */
};

/* What the model has decided about a side. */
typedef struct {
    int32_t node;
    int32_t first;      /* the first node of its span */
    int32_t thing;      /* NO_NODE, or `node` for a thing within it */
    const bool *linked; /* for each node, whether it is a side of a told link */
} SidePlan;

typedef struct {
    const Scene *scene;
    const SceneNode *side;
    SidePlan plan;
    uint32_t extra; /* the nodes before the span: bit 0 is the nearest */
} Mentions;

Mentions mentions_choose(const Scene *scene, SidePlan plan);

/* Whether the plan's thing, from outside the span, would only mislead in the text. */
bool thing_is_spent(const Scene *scene, SidePlan plan);

bool is_mentioned(const Mentions *mentions, int32_t node);

static inline int32_t first_mention(const Mentions *mentions)
{
    return mentions->plan.first - (int32_t)g_bit_storage(mentions->extra) + !mentions->extra;
}
