/* Chooses a scene's links from the model's scores. */
#pragma once

#include "links/scorer.h"
#include "links/story.h"

typedef struct {
    int32_t cause; /* both are nodes */
    int32_t effect;
    LinkKind kind;
    float confidence;
    bool told; /* else it is only doubtful */
} NodeLink;

/* Fills `links`, of NodeLink. The told causes make no circle, and none skips a step. */
void choose_links(LinkScorer *scorer, const Scene *scene, GArray *links);
