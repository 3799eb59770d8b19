/* Finds the documents that say nearly the same as an earlier one, for the table `copies`. */
#pragma once

#include "store/database.h"

/* Appends what the finder needs of a document's text, on any thread. */
void copies_sketch(GString *out, uint32_t document, Text text);

typedef struct CopyFinder CopyFinder;

CopyFinder *copy_finder_create(Database *database);
void copy_finder_destroy(CopyFinder *finder);

/* Takes the sketches of all documents, in their order. */
void copy_finder_add(CopyFinder *finder, Text sketches);
