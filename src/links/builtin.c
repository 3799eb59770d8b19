/* The shipped link model. */
#include "base/embed.h"
#include "links/model.h"

EMBED(builtin_link_model, "models/links.model")
