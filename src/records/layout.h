/* What the block writer and reader agree on.
 *
 * A block is one zstd frame: counts, the sizes of its sections, and the sections. Numbers of one
 * kind share a section, because each section gets its own entropy code. A noun, word, clause ending
 * or argument slot is spelled out in DEFINITIONS where it first occurs, marked by a 0 in its
 * table's section, and is cited by its number plus one after that. A noun is defined by what to cut
 * from its bunsetsu, so most nouns share a few definitions. A side's thing, and its text before its
 * state, are mostly given as places in the document.
 *
 * The header, TEXTS and PARTS keep their form and place in every version, so that the text can be
 * read back from a block that another analysis wrote. All else may change freely. */
#pragma once

#include "base/text.h"

typedef enum {
    TABLE_NOUNS,
    TABLE_ENDINGS,
    TABLE_SLOTS,
    TABLE_WORDS, /* of events, sides and links */
    TABLE_COUNT,
} Table;

/* The citations of each table come first. */
typedef enum {
    SECTION_TEXTS = TABLE_COUNT,
    SECTION_NAMES,
    SECTION_PARTS, /* for each, the bytes since the last and to the end, its role and its column */
    SECTION_DEFINITIONS,
    SECTION_COUNTS,  /* of sentences' bytes, bunsetsu and events */
    SECTION_SIZES,   /* of bunsetsu */
    SECTION_TARGETS, /* the distances to heads, governors and arguments */
    SECTION_SIDES,
    SECTION_SPANS,
    SECTION_LINKS,
    SECTION_COUNT,
} Section;

_Static_assert(SECTION_PARTS == TABLE_COUNT + 2, "stored text must be found in any version");

/* A string, given a likely one: spelled out, or what is left of that. */
typedef struct {
    const char *spelled; /* NULL if it is not */
    union {
        uint32_t size;  /* of what is spelled */
        uint32_t front; /* bytes to drop */
    };
    uint32_t back;
} Cut;

/* How a Cut is stored. A larger code is followed by that many bytes, less SPELLED. */
enum {
    AS_LIKELY,
    CUT_FROM_LIKELY, /* the numbers of bytes to drop in front and behind follow */
    SPELLED,
};

enum {
    FLAG_NEGATED = 1,
    FLAG_LIGHT = 2,
    FLAG_FRAMING = 4,
    FLAG_PAST = 8,
    FLAG_CONTINUOUS = 16,
};
