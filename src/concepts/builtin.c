/* The shipped thesaurus and cause model. */
#include "base/embed.h"
#include "concepts/weights.h"

EMBED(builtin_thesaurus, "models/thesaurus.model")
EMBED(builtin_cause_model, "models/causes.model")
