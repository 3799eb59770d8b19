/* A sentence as morphemes and a tree of bunsetsu, cut as in the Kyoto corpus. */
#pragma once

#include "syntax/entry.h"

typedef struct {
    const Entry *entry;
    Text surface;   /* a slice of the tagger's text */
    Text lemma;     /* the surface, for an unknown word */
    uint32_t begin; /* in bytes of the sentence as written */
} Morpheme;

/* The two words that stand for a bunsetsu, as indices among the sentence's morphemes. */
typedef struct {
    uint32_t content; /* its last content word: 落下 in 落下していた */
    uint32_t ending;  /* its last word that is no mark: いた */
} BunsetsuWords;

typedef struct {
    uint32_t first; /* its first morpheme; it has at least one */
    uint32_t count;
    uint32_t begin; /* in bytes of the sentence as written, which the bunsetsu cover without gaps */
    uint32_t end;
    int32_t head; /* -1 for a root; another tool's tree may point leftward or have several roots */
    BunsetsuWords words;
} Bunsetsu;

typedef struct {
    Text text; /* as written */
    const Morpheme *morphemes;
    uint32_t morpheme_count;
    const Bunsetsu *bunsetsu;
    uint32_t bunsetsu_count;
} Sentence;
