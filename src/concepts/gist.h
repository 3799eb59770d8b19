/* What is left of a wording without its grammar, its fillers and its choice among synonyms:
 * エンストが発生する and エンジンが停止する both leave エンジン, 止まる. */
#pragma once

#include "concepts/thesaurus.h"

/* The particle after a word. */
typedef enum {
    TIE_NONE,
    TIE_SUBJECT,
    TIE_OBJECT,
    TIE_GENITIVE,
    TIE_OBLIQUE,
    TIE_COUNT
} Tie;

typedef struct {
    TermId term;
    uint8_t tie;
    uint8_t use;
    uint8_t family;
    bool denied; /* 未経験 in 未経験者; of the last word, the wording's polarity */
} GistWord;

enum {
    GIST_LONGEST = 14
};

typedef struct {
    uint8_t count;     /* of a longer wording, the last words are kept */
    bool unable;       /* the denial is of ability: 使えない */
    bool near_miss;    /* 落ちそうになる */
    bool wished;       /* 案内がほしい */
    bool ends_in_head; /* no filler follows its last word, as 実施 does in 清掃実施 */
    GistWord words[GIST_LONGEST];
} Gist;

/* Of a wording without the thing in parentheses at its end: はさまれる（台車）. */
size_t size_before_aside(Text wording);

/* The gist of `first` and `second` as one phrase. Either may be empty. */
Gist gist_of(Text first, Text second);

static inline GistWord gist_head(const Gist *gist)
{
    return gist->count ? gist->words[gist->count - 1] : (GistWord){0};
}

/* Places count back from the head. */
static inline GistWord gist_word(const Gist *gist, uint32_t place)
{
    return gist->words[gist->count - 1 - place];
}

/* 多くない is of the family of 少ない. */
static inline uint32_t family_as_told(GistWord word)
{
    return word.family ? word.family ^ word.denied : 0;
}

/* Whether it has no word that says anything: ある, 発生しない. */
static inline bool gist_is_empty(const Gist *gist)
{
    return !gist->count || gist_head(gist).use == USE_FILLER;
}

/* Whether it says more or less of a thing: 客が増える, 気温が低い. */
static inline bool gist_is_graded(const Gist *gist)
{
    return gist->count > 1 && gist_head(gist).family &&
           gist_head(gist).family < GRADED_FAMILY_LIMIT;
}

/* Equal for two gists that name one event. Never 0. */
uint64_t gist_key(const Gist *gist);

bool gist_has_term(const Gist *gist, TermId term);

/* Where the terms of `part` stand in a row in `gist`, or -1. */
int gist_find(const Gist *gist, const Gist *part);

/* Puts `with` in place of `part`, which stands at `at`. */
void gist_replace(Gist *gist, uint32_t at, const Gist *part, const Gist *with);

/* A scale that a wording lies on, and at which end. Wordings at two ends of one scale are
 * opposites: 増える and 減る, 効く and 効かない. 多くない and 少ない are at the same end. */
typedef struct {
    uint64_t scale;
    bool low;
} Pole;

Pole gist_pole(const Gist *gist);

/* The first is that of its state. The second is of its thing, whatever says more or less of it:
 * 気温が高い and 気温が下がる. The third is left for good against bad news. A wish tells the
 * opposite of what it asks for, so ロッカーがほしい is at the end of ロッカーがない. A pole of
 * zeros clashes with none. */
typedef struct {
    Pole poles[3];
} Stance;

Stance gist_stance(const Gist *gist);
bool stances_clash(Stance first, Stance second);

/* Which attribute of a thing it speaks of, such as amount, size or distance; 0 for none. */
uint32_t gist_attribute(const Gist *gist);

/* The term of a piece of text that the vocabulary lacks. */
TermId unknown_term(Text text);
