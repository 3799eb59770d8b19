/* Which words mean the same, and what each does in a wording. training/concepts/thesaurus.py writes
 * it. */
#pragma once

#include "vectors/vectors.h"

/* A WordId, or for an unknown word a hash with its top bit set. */
typedef uint32_t TermId;

static inline bool term_is_known(TermId term)
{
    return term >> 31 == 0;
}

typedef enum {
    USE_CONTENT,
    USE_DENIAL,   /* ない, 未 */
    USE_ABILITY,  /* できる */
    USE_NEAR,     /* just after a predicate, it didn't quite happen: そうになる, かける */
    USE_WISH,     /* ほしい */
    USE_FILLER,   /* adds nothing to another word: 発生する, 状態, とても */
    USE_MEASURE,  /* makes a quantity of the word before, and adds nothing else: 数 */
    USE_QUANTITY, /* 売上 */
    USE_FALL,     /* of a quantity, the same as 減る: 落ちる */
    USE_RISE,
    USE_OCCASION, /* after an event, it is that event still: 墜落事故 */
    USE_COUNT,
} WordUse;

enum {
    FAMILY_LIMIT = 128,
    GRADED_FAMILY_LIMIT = 10, /* below it, those that say more or less: 増える, 多い, 良い, 高い */
    ATTRIBUTE_FAMILY_LIMIT = 38, /* from 高い up to it, those of one attribute: 狭い, 遠い, 汚い */
    FAMILY_AMOUNT = 4,
    FAMILY_HEIGHT = 8,
    REWRITE_LONGEST = 3,
};

typedef struct {
    uint8_t use;
    /* 0 for none. Families 2n and 2n + 1 are the ends of one scale: 多い and 少ない. */
    uint8_t family;
    bool rewritten;
    bool starts_pair;
} WordClass;

/* One word, or two in a row, and what they read as. */
typedef struct {
    TermId first;
    TermId second;                 /* 0 for one word */
    TermId terms[REWRITE_LONGEST]; /* padded with 0 */
} Rewrite;

typedef struct {
    TermId fall; /* 減る */
    TermId rise; /* 増える */
} Landmarks;

typedef struct {
    const Landmarks *landmarks;
    const WordClass *classes; /* by WordId */
    const Rewrite *rewrites;  /* in order */
    uint32_t rewrite_count;
} Thesaurus;

Text builtin_thesaurus(void);

Thesaurus thesaurus_builtin(void);

static inline WordClass thesaurus_class(const Thesaurus *thesaurus, TermId term)
{
    return term_is_known(term) ? thesaurus->classes[term] : (WordClass){0};
}

/* NULL if they stay as they are. */
const Rewrite *thesaurus_rewrite(const Thesaurus *thesaurus, TermId first, TermId second);
