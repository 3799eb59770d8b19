/* The names under which a story's parts are printed. */
#include "links/story.h"

#include <math.h>

const char *link_kind_name(LinkKind kind)
{
    return kind == LINK_CAUSE ? "cause" : "setting";
}

double link_confidence(const Link *link)
{
    return round((double)link->confidence * CONFIDENCE_STEPS) / CONFIDENCE_STEPS;
}
