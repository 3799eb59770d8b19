/* The shipped word vectors. */
#include "base/embed.h"
#include "vectors/table.h"

EMBED(builtin_vectors, "models/vectors.model")
