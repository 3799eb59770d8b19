/* The trees that a knowledge base keeps apart from its blocks, because jitai can't make them again:
 * those of another parser, and those of the user's own models. This form never changes. */
#pragma once

#include "events/event.h"
#include "input/document.h"
#include "syntax/sentence.h"

/* The marks to keep with a tree. */
enum {
    MARK_ROLES = 1, /* of the user's roles model */
    MARK_NOUNS = 2, /* as the user's words shaped them */
};

void marks_add_role(GString *marks, uint32_t predicate, uint32_t argument, Text role);
void marks_add_noun(GString *marks, uint32_t bunsetsu, Text noun);

/* Puts the roles back, and the nouns that a tagger without the user's words has broken. */
void marks_restore(Text marks, const Sentence *sentence, EventList *events, Arena *arena);

/* Appends one sentence of `document`, with the `kinds` of marks that `events` give. */
void kept_trees_add(GString *out, Text document, const Sentence *sentence, const EventList *events,
                    unsigned kinds);
void kept_trees_add_given(GString *out, Text document, const GivenTree *tree);

/* Gives a document with its text the trees in `kept`. False if they are damaged. */
bool kept_trees_read(Text kept, Arena *arena, Document *document);
