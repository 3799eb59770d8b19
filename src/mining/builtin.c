/* The seeds that are built into the library. */
#include "base/embed.h"
#include "mining/seeds.h"

EMBED(builtin_seeds, "models/seeds.tsv")
