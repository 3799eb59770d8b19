/* Makes a side of a node: its span, thing and state, and a text that reads alone. */
#pragma once

#include "links/phrasing.h"
#include "links/story.h"

/* Whether the side would lose its meaning without the node before `first`: 閉まっている店が多い. */
bool side_needs_more(const Scene *scene, int32_t node, int32_t first);

/* The strings are the arena's own. `buffer` is scratch. */
Side side_word(const Scene *scene, SidePlan plan, GString *buffer, Arena *arena);

/* The words after a side that tie it to the other: ため, により. */
Text node_marker(const SceneNode *node, Arena *arena);
