/* Fills the table `told_links`, from which people read links in SQL. */
#pragma once

#include "records/block.h"
#include "store/database.h"

/* Appends the rows of a document, on any thread. Links among its measures are left out. */
void told_links_pack(GString *out, uint32_t id, const DocumentRecord *document);

/* The statement for told_links_insert. */
Statement told_links_begin(Database *database);

void told_links_insert(Statement *insert, Text packed);
