/* What a corpus holds until it is read. */
#pragma once

#include "input/added.h"

struct JitaiCorpus {
    JitaiCorpusOptions options;
    GStringChunk *strings; /* of the options */
    GPtrArray *paths;      /* a NULL stands for the added documents */
    GHashTable *names;     /* by path, what to call a file whose path says nothing */
    AddedDocuments *added;
    InputFile *standard_input; /* kept, so that the corpus can be read again */
};
