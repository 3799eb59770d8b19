/* How much a word looks like a person's name, by itself. */
#pragma once

#include "analysis/analyzer.h"

/* Points of evidence; with those of its context, a name needs NAME_POINTS. */
enum {
    NAME_POINTS = 4,
    NO_NAME_POINTS = -9,
};

typedef struct {
    int surname;
    int given_name;
    int foreign_name;
    bool is_common;        /* an ordinary word, whatever else it is */
    bool is_rare_katakana; /* no ordinary word by an entry that the makers wrote: タナカ, ナム */
    bool is_place;
    bool is_honorific;
    bool is_label; /* 担当, 氏名 */
} NameTraits;

typedef struct NameLexicon NameLexicon;

NameLexicon *name_lexicon_create(JitaiAnalyzer *analyzer);
void name_lexicon_destroy(NameLexicon *lexicon);

NameTraits name_traits(NameLexicon *lexicon, Text word);
