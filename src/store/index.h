/* What a knowledge base holds only so that questions are answered quickly, or in SQL. */
#pragma once

#include "store/copies.h"
#include "store/runner.h"

/* Fills the tables `story_sheets`, `told_links` and `copies`, and finds the terms, while a ranking
 * reads the blocks. */
typedef struct {
    Rider rider;
    const Lexicon *lexicon;
    Statement sheet;
    Statement link;
    CopyFinder *copies;
} Indexer;

/* Makes it the runner's rider. Afterwards, terms_write must follow. */
void indexer_start(Indexer *indexer, LocalRunner *local, const Lexicon *lexicon);
void indexer_free(Indexer *indexer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Indexer, indexer_free)

/* The last step in writing a knowledge base, once every other table of schema.sql is filled. */
bool index_build(Database *database, JitaiError **error);
