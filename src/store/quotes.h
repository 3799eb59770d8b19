/* Copies the sentences that show each pair into the tables `evidence` and `quotes`. They are wished
 * for in order of rank and fetched in order of document, so the text of each block is unpacked
 * once. */
#pragma once

#include "base/map.h"
#include "mining/pair.h"
#include "store/database.h"

/* The statement for quotes_wish. */
Statement quotes_begin(Database *database);

void quotes_wish(Statement *wish, uint64_t pair, const Excerpt *excerpts, uint32_t count);

/* Inserts the id of each document that a wish is for. */
void quotes_list_documents(Database *database, Map *documents);

/* The table `blocks` must hold those documents. */
bool quotes_fetch(Database *database, const JitaiObserver *observer, JitaiError **error);
