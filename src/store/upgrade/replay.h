/* Streams the documents of a knowledge base of any version, to be analysed again. */
#pragma once

#include "input/corpus.h"
#include "records/own_models.h"
#include "store/database.h"

typedef struct {
    Database *base;
    OwnModels lacking; /* those of its models that are not at hand, whose trees must serve */
} Replay;

/* A DocumentFeed from a Replay. The documents have no fields, and no source is announced. */
bool replay_read(void *replay, const CorpusHandler *handler, const JitaiObserver *observer,
                 JitaiError **error);
