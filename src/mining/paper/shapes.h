/* Finds the pairs of events in a sentence, by the shape of the smallest subtree that holds both. */
#pragma once

#include "mining/ranking.h"

typedef struct {
    const DocumentRecord *document;
    uint32_t document_id;
    uint32_t index; /* within the document */
    const SentenceRecord *record;
    Phrase *phrases; /* one for each of its events */
    bool *usable;    /* false for a noun, and for what the user leaves out */
    Arena *arena;
} PhrasedSentence;

typedef void PhrasedSentenceVisitor(const Task *task, const PhrasedSentence *at, void *context);

/* Leaves out the measures, which did not happen. False if a block is damaged. */
bool walk_sentences(const Task *task, PhrasedSentenceVisitor *visit, void *context);

typedef struct {
    uint32_t events[2]; /* in the order of the text */
    Pattern pattern;
} ShapeMatch;

/* Higashiyama section 3.2. */
void match_shapes(const PhrasedSentence *sentence, uint32_t max_distance,
                  void (*handle)(void *context, const ShapeMatch *match), void *context);

/* Writes every match as an Occurrence, and counts the patterns. */
extern const Step step_find_occurrences;
