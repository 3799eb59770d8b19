/* The thing that a side holds within its own bunsetsu: 燃料ポンプ in 燃料ポンプ不良. */
#pragma once

#include "base/arena.h"
#include "links/scene.h"

bool node_has_inner_thing(const SceneNode *node);

/* For such a node. If `*state` starts with the thing, it is left with the rest. */
Word node_inner_thing(const SceneNode *node, Word *state, Arena *arena);

/* The words from `first` up to `end` in normal width, without brackets, or marks at either end. */
Text words_as_written(const Morpheme *first, const Morpheme *end, Arena *arena);
