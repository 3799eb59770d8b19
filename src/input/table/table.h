/* Turns rows into documents. It holds the first rows back until it knows the header and the text.
 */
#pragma once

#include "input/reading.h"
#include "input/table/row.h"

typedef struct TableReader TableReader;

/* `separator` is CSV's, to mend a row that it broke; otherwise NUL. */
TableReader *table_create(CorpusReading *reading, char separator);
void table_destroy(TableReader *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableReader, table_destroy)

/* For records that name their own fields. A table that was given a name seeks no header. */
uint32_t table_column(TableReader *table, Text name);

bool table_add_row(TableReader *table, const TableRow *row, JitaiError **error);

/* Hands on what is held back, and says what was skipped or joined. */
bool table_finish(TableReader *table, JitaiError **error);
