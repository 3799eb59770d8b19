/* The names under which a story's parts are printed. */
#include "links/story.h"

const char *link_kind_name(LinkKind kind)
{
    return kind == LINK_CAUSE ? "cause" : "setting";
}
