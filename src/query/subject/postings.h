/* Finds the sentences that report an event: by the index or, where it falls short, the records. */
#pragma once

#include "query/subject/terms.h"

/* For each phrase, which is in the base's main wording, an ascending array of Posting. However many
 * phrases there are, each block of records is unpacked at most once. */
GPtrArray *postings_find(JitaiKnowledge *knowledge, const Phrase *phrases, uint32_t count);

/* A phrase, with the compounds that may stand for each of its nouns: 枠組足場 for 足場. */
typedef struct {
    Phrase phrase;
    Map nouns[MOST_ITEMS]; /* by id, the StoredTerm of the item's own noun and of each compound */
} WidePhrase;

/* Whether `told` has the predicate and something for each item. If so, `*wording` is that part. */
bool wide_phrase_fits(const WidePhrase *wide, const Phrase *told, Phrase *wording);

/* The wording lasts for the call, which must read neither terms nor records. */
typedef void WordingVisitor(void *context, const Phrase *wording, Posting posting);

/* Visits the sentences that report the phrase with a compound, other than those in `known`. */
void postings_each_compound(JitaiKnowledge *knowledge, const WidePhrase *wide, const GArray *known,
                            WordingVisitor *visit, void *context);

bool postings_have(const GArray *postings, Posting posting);
