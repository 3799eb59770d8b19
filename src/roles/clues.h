/* What the linear models know about an argument: its particle, noun, predicate and siblings. */
#pragma once

#include "events/event.h"
#include "syntax/sentence.h"

/* Models depend on these numbers, so a change needs a new format version. */
typedef enum {
    CLUE_NONE,
    CLUE_ANY, /* the same for every argument */

    CLUE_PARTICLE,
    CLUE_CASE, /* the particle with the voice undone: を for a passive's subject */
    CLUE_MARKER,
    CLUE_ATTACHMENT,
    CLUE_POSITION,

    CLUE_NOUN,
    CLUE_HEAD,
    CLUE_NOUN_END,
    CLUE_CLASS,
    CLUE_CATEGORIES,
    CLUE_TAG,
    CLUE_HYPERNYM,
    CLUE_MODIFIER, /* the clause that the phrase holds or follows, or the class of Ａ in ＡのＢ */

    CLUE_PREDICATE,
    CLUE_VERB, /* the predicate's last word: 込む in 流し込む */
    CLUE_KANJI,
    CLUE_LAST_KANJI,
    CLUE_ENDING,
    CLUE_VALENCY,
    CLUE_VOICE,

    CLUE_FRAME, /* the cases that the clause has */
    CLUE_SUBJECT_CLASS,
    CLUE_OBJECT_CLASS,
    CLUE_INNER_HEAD, /* the required part of the fork whose optional part the argument is */
    CLUE_INNER_CLASS,
    CLUE_INNER_CASE,

    CLUE_OBLIQUE,      /* the case, unless it is が, を or に */
    CLUE_EARLIER_ROLE, /* the choice of the model that is being extended */
    CLUE_COUNT,
} ClueKind;

/* The hash covers the kind too. It is 0 where the clue does not apply. */
typedef struct {
    uint64_t hash;
    Text text; /* for explanations; may be empty. That of CLUE_TAG is all of MeCab's fields. */
} Clue;

typedef struct {
    Clue of[CLUE_COUNT];
} Clues;

const char *clue_name(ClueKind kind);
Clue clue_of(ClueKind kind, Text text);

/* Caches what it learns of dictionary entries, so it serves the sentences of one Parser. */
typedef struct ClueFinder ClueFinder;

ClueFinder *clue_finder_create(void);
void clue_finder_destroy(ClueFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClueFinder, clue_finder_destroy)

/* Starts loading what is cached about the words, which tagging has pushed out of the CPU's cache.
 */
void clue_finder_prefetch(const ClueFinder *finder, const Sentence *sentence);

/* The clues of each of the event's arguments, valid until the next call. */
Clues *find_clues(ClueFinder *finder, const Sentence *sentence, const EventList *events,
                  const Event *event);
