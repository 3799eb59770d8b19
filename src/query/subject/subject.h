/* What a question is about: some wordings, the stored events that they match, and the sentences
 * that report them. */
#pragma once

#include "query/document_set.h"
#include "query/subject/postings.h"

typedef enum {
    FIT_NONE,
    FIT_PREDICATE, /* 墜落する for 足場から墜落する: only some of its places are meant */
    FIT_WHOLE,     /* it has the predicate and every argument, or it names the noun */
} EventFit;

typedef enum {
    SUBJECT_OF_PAIRS,
    SUBJECT_OF_ROWS, /* of causes or effects */
} SubjectUse;

typedef struct Subject {
    JitaiKnowledge *knowledge;
    Arena arena;
    Text label;             /* as typed */
    Text typed;             /* the same, with | between alternatives */
    GArray *wordings;       /* CountedText: how it was read */
    GArray *missing;        /* Text: the alternatives that the base lacks */
    bool has_noun;          /* it was read as a thing, not only as an event */
    bool is_widened;        /* other wordings of its concept add reports */
    Match match;            /* the sides that tell it */
    Map events;             /* by id, a EventFit */
    Map terms;              /* the ids of its predicates and nouns */
    GArray *postings;       /* ascending: where it happened, or where the noun stands */
    DocumentSet *documents; /* those of the postings */
} Subject;

Subject *subject_create(JitaiKnowledge *knowledge, Text label);

/* A subject is a GRcBox, since the handle keeps the latest. */
void subject_release(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_release)

/* Each of these says whether the base has what it adds. */

/* Every event that includes the phrase, which is in the base's main wording. An event of several
 * arguments, or a rare one, is looked for in the records, through `knowledge->lexicon`. */
bool subject_add_event(Subject *subject, const Phrase *phrase);

/* The same, also where a compound stands for one of its nouns. */
bool subject_add_wide_event(Subject *subject, const WidePhrase *wide);

/* The stored events that print as `text`. It reads through them all. */
bool subject_add_printed(Subject *subject, Text text);

/* Predicates or nouns. A base without records has no terms, and then one needs only its id. */
bool subject_add_terms(Subject *subject, const StoredTerm *terms, size_t count);

/* For adding by other means: the first notes a stored event, and the second follows a change to the
 * postings. */
void subject_note_fit(Subject *subject, uint32_t event, EventFit fit);
void subject_settle(Subject *subject);

EventFit subject_fit(const Subject *subject, uint32_t event);
bool subject_in_sentence(const Subject *subject, uint32_t document, uint32_t sentence);

static inline bool subject_is_known(const Subject *subject)
{
    return subject->terms.count > 0 || subject->postings->len > 0;
}
