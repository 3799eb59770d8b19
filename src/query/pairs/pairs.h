/* Reads pairs, with their counts and evidence taken from a part of the corpus if need be. */
#pragma once

#include "mining/place.h"
#include "query/document_set.h"
#include "query/knowledge.h"

typedef struct {
    uint32_t id;
    Text text;
    Text form;
    uint64_t form_key;
} PairEvent;

typedef struct {
    uint32_t rank; /* its id */
    PairEvent events[2];
    Text relation; /* empty for the paper's methods */
    double score;
    uint32_t count;
    uint32_t documents;
    Text places; /* for place_read, the clearest first */
} StoredPair;

/* The score, where that is a probability; the paper's methods give ratios far above 1. */
static inline double pair_confidence(const StoredPair *pair)
{
    return CLAMP(pair->score, 0, 1);
}

typedef enum {
    ORDER_SCORE,
    ORDER_DOCUMENTS,
    ORDER_WEIGHT, /* confidence × documents: how many reports it is likely to be right about */
} PairOrder;

/* All zeros lets every pair through. */
typedef struct {
    const DocumentSet *scope;
    const char *relations; /* joined by commas */
    double min_score;
    uint32_t min_documents;
    PairOrder order;
    uint64_t top;
} PairFilter;

uint64_t pairs_count(JitaiKnowledge *knowledge);

/* The pair lasts for the call. Return false to stop. */
typedef bool PairVisitor(void *context, const StoredPair *pair);

void pairs_each(JitaiKnowledge *knowledge, const PairFilter *filter, PairVisitor *visit,
                void *context);

/* A quicker walk over all that pass, by rank, that leaves out their events. */
void pairs_each_count(JitaiKnowledge *knowledge, const PairFilter *filter, PairVisitor *visit,
                      void *context);

/* The pair with its strings in `arena`; false if there is none of that rank. */
bool pair_fetch(JitaiKnowledge *knowledge, uint32_t rank, Arena *arena, StoredPair *pair);
StoredPair pair_copy(const StoredPair *pair, Arena *arena);

/* Stored events, in `arena`. The second has no index, and reads through them all. */
PairEvent *events_of_form(JitaiKnowledge *knowledge, uint64_t form_key, Arena *arena,
                          uint32_t *count);
PairEvent *events_printed_as(JitaiKnowledge *knowledge, Text text, Arena *arena, uint32_t *count);

/* Appends to `ranks` (uint32_t) the pairs that have this event first (0) or second (1), in their
 * own wording or a variant's. */
void pairs_of_event(JitaiKnowledge *knowledge, uint32_t event, int position, GArray *ranks);

typedef bool PlaceTest(const void *context, Place place);

/* Keeps the places that pass, and counts again. False if none is left. */
bool pair_narrow(JitaiKnowledge *knowledge, StoredPair *pair, PlaceTest *test, const void *context,
                 Arena *arena);

/* Narrows the pair to the filter's scope, and says whether it then passes. */
bool pair_filter(JitaiKnowledge *knowledge, StoredPair *pair, const PairFilter *filter,
                 Arena *arena);

/* Negative if `a` is the better. */
int pair_compare(const StoredPair *a, const StoredPair *b, PairOrder order);

DocumentList pair_documents(const StoredPair *pair, Arena *arena);
void pair_add_documents(const StoredPair *pair, DocumentSet *set);

/* For sorting ranks or documents, which are uint32_t. */
int compare_numbers(const void *a, const void *b);
