/* The two-fork rules, and the network of word similarities that they imply. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef enum {
    SLOT_REQUIRED, /* the innermost argument */
    SLOT_OPTIONAL, /* one other argument */
    SLOT_PREDICATE,
    SLOT_COUNT,
} ForkSlot;

/* Words, function words and roles are numbers that count from 0. */
typedef struct {
    uint32_t words[SLOT_COUNT];
    uint32_t functions[SLOT_COUNT];
    uint32_t roles[SLOT_PREDICATE];
} Rule;

/* It takes memory in proportion to the rules, not the arcs. Any number of threads may share it. */
typedef struct WordNetwork WordNetwork;

WordNetwork *network_create(const Rule *rules, uint32_t rule_count, uint32_t word_count);
void network_destroy(WordNetwork *network);
uint32_t network_word_count(const WordNetwork *network);

typedef struct {
    uint32_t word;
    double similarity;
} RoleArc;

/* One thread's room for working out arcs. */
typedef struct ArcFinder ArcFinder;

ArcFinder *arc_finder_create(const WordNetwork *network);
void arc_finder_destroy(ArcFinder *finder);

/* Every arc of `word`, valid until the next call. */
const RoleArc *arcs_of(ArcFinder *finder, uint32_t word, uint32_t *count);
