/* A finished pair, and its form as a row. */
#pragma once

#include "base/shuffle.h"
#include "mining/pattern.h"
#include "mining/phrase.h"
#include "mining/plain.h"

typedef enum {
    RELATION_NONE,
    RELATION_PRECEDENCE,
    RELATION_CAUSE,
    RELATION_PURPOSE,
    RELATION_ENTAILMENT,
    RELATION_PRESUPPOSITION,
    RELATION_COUNT,
} Relation;

/* Empty for RELATION_NONE. */
const char *relation_name(Relation relation);

typedef struct {
    Phrase events[2];
    uint32_t count;
} Variant;

typedef struct {
    Text roles[2];
    Text word;
    uint32_t count;
} SharedRoles;

/* The sentences at one of a pair's places, in bytes of a document's text. */
typedef struct {
    uint32_t document;
    uint32_t begin;
    uint32_t end;
} Excerpt;

enum {
    MOST_EXCERPTS = 3,
    MOST_PATTERNS = 5,
    MOST_SHARED_ROLES = 3,
};

typedef struct {
    double score;
    Relation relation;
    uint32_t count;
    uint32_t documents;
    Text places;                     /* the clearest first */
    Excerpt excerpts[MOST_EXCERPTS]; /* of its first places in different documents */
    Variant *variants;               /* its name, then its other wordings */
    uint32_t variant_count;
    PatternCount patterns[MOST_PATTERNS];
    uint32_t pattern_count;
    SharedRoles shared[MOST_SHARED_ROLES];
    uint32_t shared_count;
} Pair;

/* Appends the pair as a row with this key. */
void pair_write(GString *rows, uint64_t key, const Pair *pair);

/* The pair borrows `payload`. */
Pair pair_read(Text payload, Arena *arena);

static inline const Phrase *pair_event(const Pair *pair, int side)
{
    return &pair->variants[0].events[side];
}

uint64_t pair_key(const Pair *pair);

/* Appends bytes that sort in order of rank: by score, then count, then text. */
void pair_write_order(GString *out, const Pair *pair);
