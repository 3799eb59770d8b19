/* Keeps an edited codebook in a knowledge base. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Unlike the rest of a base this is changed in place, in one transaction, so that it takes no
 * longer in a large base than in a small one. The pairs follow it from the next ranking on. */
bool store_save_codebook(const char *path, Text codebook, JitaiError **error);
