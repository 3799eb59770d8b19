/* What a knowledge base of format 1 looked like. Nothing here may follow the present format. */
#pragma once

#include "records/stored_text.h"
#include "store/database.h"

/* Its tables, views and indexes, parted by spaces. */
const char *format_1_schema_names(void);

/* A table's present name; `name` itself if it has kept it. */
const char *format_1_table_now(const char *name);

/* Whether a model's checksum is that of one that was built in. */
bool format_1_shipped(uint64_t checksum);

/* Hides the table of sources behind a temporary one with the columns of format 2. */
void format_1_complete_sources(Database *base);

/* Parts a text where the cells of `text_column`, a source's, were joined. */
void format_1_find_parts(Document *document, Text text_column, Arena *arena);

/* Gives the text of each document, and its trees, unchecked, with those `kinds` of marks. */
bool format_1_read_block(Text plain, unsigned kinds, Arena *arena, StoredTexts *texts);
