/* The shipped thesaurus. */
#include "base/embed.h"
#include "concepts/thesaurus.h"

EMBED(builtin_thesaurus, "models/thesaurus.model")
