/* Finds a \u escape that is half of a surrogate pair, which yajl joins to whatever follows. */
#pragma once

#include "base/text.h"

/* All zeros is the start of a text. */
typedef struct {
    int taken; /* characters of the current escape */
    unsigned unit;
    bool after_high;
} SurrogateScan;

/* Takes JSON piece by piece. Returns how many bytes come before the fault; all if there is none. */
size_t surrogates_scan(SurrogateScan *scan, Text piece);
