/* Puts a node into words that read alone. */
#pragma once

#include "base/arena.h"
#include "links/scene.h"
#include "links/story.h"

/* What the model has decided about a side. */
typedef struct {
    int32_t node;
    int32_t first; /* the first node of its span */
    int32_t thing; /* NO_NODE, or `node` for a thing within it */
} SidePlan;

/* Whether the side would lose its meaning without the node before `first`: 閉まっている店が多い. */
bool side_needs_more(const Scene *scene, int32_t node, int32_t first);

/* The strings are the arena's own. `buffer` is scratch. */
Side side_word(const Scene *scene, SidePlan plan, GString *buffer, Arena *arena);

/* The words after a side that tie it to the other: ため, により. */
Text node_marker(const SceneNode *node, Arena *arena);
