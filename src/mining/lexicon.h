/* What the user knows: seed pairs, wordings that mean the same, and events to leave out. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "mining/phrase.h"

/* Something that a person typed: 墜落 is both an event and a noun, 脚立 only a noun. */
typedef struct {
    bool is_event;
    Phrase phrase;
    Text noun; /* empty unless all of it is one noun */
    uint64_t noun_key;
} Typed;

typedef struct {
    Phrase first;
    Phrase second;
    Text line; /* as typed, for messages */
} Seed;

typedef struct {
    NounStyle style;
    Arena arena; /* for the strings of what is added */
    GArray *seeds;
    GArray *rewrites;
    Map rewrites_by_form;
    Map nouns;
} Lexicon;

Lexicon *lexicon_create(NounStyle style);
void lexicon_destroy(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_destroy)

/* From now on `variant` reads as `main`. Give `main` as its own variant too. */
void lexicon_add_synonym(Lexicon *lexicon, const Typed *variant, const Typed *main);

/* Leaves out every event that includes this one. */
void lexicon_ignore(Lexicon *lexicon, const Typed *typed);

/* Puts synonyms in their main wording. False if the event is ignored. */
bool lexicon_rewrite(const Lexicon *lexicon, Phrase *phrase);
void lexicon_rewrite_noun(const Lexicon *lexicon, Text *noun, uint64_t *noun_key);

/* phrase_of, then lexicon_rewrite: how every reader of records should see an event. */
bool lexicon_phrase(const Lexicon *lexicon, const EventList *events, uint32_t event,
                    Phrase *phrase);
