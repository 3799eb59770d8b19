/* Goes over JSON before yajl does, for two things that Python writes and yajl gets wrong: NaN,
 * which it refuses, and half of a surrogate pair, which it joins to whatever follows. */
#pragma once

#include "base/text.h"

/* All zeros is the start of a text. */
typedef struct {
    bool in_string;
    int escaped; /* characters of the current escape */
    unsigned unit;
    bool after_high;
    bool after_minus; /* which is held back */
    const char *word; /* what is left to come of NaN or Infinity */
} JsonPrescan;

/* Takes JSON piece by piece, and appends it with null for NaN and Infinity. Stops and returns false
 * at half of a surrogate pair. */
bool json_prescan(JsonPrescan *scan, Text piece, GString *out);
