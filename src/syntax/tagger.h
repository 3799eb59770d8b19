/* Cuts text into morphemes with MeCab and its JUMAN dictionary. */
#pragma once

#include "input/document.h"
#include "syntax/dictionary.h"
#include "syntax/sentence.h"

typedef struct Tagger Tagger;

Tagger *tagger_create(const Dictionary *dictionary);
void tagger_destroy(Tagger *tagger);
uint32_t tagger_entry_count(const Tagger *tagger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tagger, tagger_destroy)

/* Sets the sentence's text and its morphemes, of which there is at least one. */
bool tagger_tag(Tagger *tagger, Text written, Arena *arena, Sentence *sentence, JitaiError **error);

/* The same, and sets the bunsetsu to those of `tree`: no morpheme crosses their boundaries. */
bool tagger_tag_tree(Tagger *tagger, const GivenTree *tree, Arena *arena, Sentence *sentence,
                     JitaiError **error);
