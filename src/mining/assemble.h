/* Makes a pair of its occurrences: its counts, places, patterns and participants. */
#pragma once

#include "mining/occurrence.h"
#include "mining/pair.h"

/* Room to work in, kept from one pair to the next. */
typedef struct {
    GArray *witnesses;
    Map tally;
    Map counts;
    GString *places;
} Assembler;

Assembler assembler_create(void);
void assembler_free(Assembler *assembler);

/* The occurrences lie in one array. Those with more `trust`, from 0 to 1, are shown first. */
void assembler_add(Assembler *assembler, const Occurrence *occurrence, double trust);

/* Gives the arguments of the first variant their commonest roles. The pair has no score yet, and
 * lasts until the next call. */
Pair assembler_finish(Assembler *assembler, Variant *variants, uint32_t variant_count);
