/* Goes through a task's input: the sentences of its blocks, or its rows by key. */
#pragma once

#include "mining/ranking.h"

typedef struct {
    const DocumentRecord *document;
    uint32_t document_id;
    uint32_t index; /* within the document */
    const SentenceMentions *sentence;
    const SentenceMentions *previous; /* NULL at the start of a part */
    Arena *arena;                     /* lasts for this sentence and the next */
} SentenceVisit;

/* Leaves out the measures, which did not happen. False if a block is damaged. */
bool walk_sentences(const Task *task, void (*visit)(void *context, const SentenceVisit *at),
                    void *context);

/* `arena` is emptied between groups. */
void walk_groups(const Task *task, void (*visit)(void *context, const Group *group, Arena *arena),
                 void *context);

/* For rows whose payload starts with an 8-byte key that near-copies share: whether each is the one
 * that stands for its copies. `seen` is a MAP_OF(uint32_t) to work in. */
bool *find_originals(const Group *group, Map *seen, Arena *arena);
