/* MeCab's JUMAN dictionary and the user's own words; any number of threads may share them. */
#pragma once

#include <mecab.h>

#include "base/error.h"
#include "base/map.h"
#include "base/text.h"
#include "syntax/respell.h"
#include "syntax/scout.h"
#include "text/word_classes.h"

typedef struct {
    mecab_model_t *mecab;
    Scout scout;
    WordClasses classes;
    Respellings respellings;
    Map words; /* every beginning of a user's word, and whether it is the whole */
    uint64_t words_checksum;
} Dictionary;

/* A NULL `folder` takes the installed dictionary. `words`, a path, may be NULL. */
Dictionary *dictionary_open(const char *folder, const char *words, JitaiError **error);
void dictionary_close(Dictionary *dictionary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dictionary, dictionary_close)

/* The size of the longest user's word that `text`, normalised for the tagger, starts with; or 0. */
size_t dictionary_match_word(const Dictionary *dictionary, Text text);
