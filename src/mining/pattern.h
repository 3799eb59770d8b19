/* What joins two events in a text, and how often each such pattern does. */
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "records/block.h"

enum {
    LONGEST_DISTANCE = 8,
    PATTERN_NAME_SIZE = 63,
};

typedef struct {
    uint64_t key;
    char name[PATTERN_NAME_SIZE]; /* 1-0; with words, 1-0 ため */
    bool reversed;                /* the event that is written later happens first */
} Pattern;

typedef struct {
    Pattern pattern;
    uint64_t count;
    uint64_t strength;  /* for the default method, the sum of its tellings' strengths */
    uint64_t seed_hits; /* and how many of them are of seeds */
    double reliability;
} PatternTotal;

typedef struct {
    uint64_t pattern;
    uint64_t count;
} PatternCount;

/* A node of a tree and its ancestors, as far as a pattern reaches. */
typedef struct {
    int32_t nodes[LONGEST_DISTANCE + 1];
    uint32_t count;
} Ancestry;

Ancestry bunsetsu_ancestry(const Sentence *sentence, uint32_t bunsetsu, uint32_t distance);
Ancestry clause_ancestry(const EventList *events, uint32_t event, uint32_t distance);

/* The steps from each node up to their lowest common ancestor, if they total at most `distance`. */
bool find_shape(const Ancestry lines[2], uint32_t distance, uint32_t steps[2]);

/* The pattern named after such steps: 2-1. */
Pattern pattern_of_shape(const uint32_t steps[2]);

/* Adds to its name, if there is room. */
void pattern_extend(Pattern *pattern, Text words);

/* Counts one occurrence in `totals`, a MAP_OF(PatternTotal). */
PatternTotal *patterns_count(Map *totals, const Pattern *pattern);

/* Appends the totals to `out`; and adds what was so written to other totals. */
void patterns_write(const Map *totals, GString *out);
void patterns_absorb(Map *totals, ByteReader *in);
