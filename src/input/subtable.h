/* Joins the rows that are one report: a record is exported once for each line of its subtable. */
#pragma once

#include "input/corpus.h"

typedef struct Subtables Subtables;

Subtables *subtables_create(const CorpusHandler *next, const JitaiObserver *observer);
void subtables_destroy(Subtables *subtables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subtables, subtables_destroy)

/* Takes rows, and gives `next` reports. */
CorpusHandler subtables_handler(Subtables *subtables);

/* Hands on the last report. */
bool subtables_finish(Subtables *subtables, JitaiError **error);
