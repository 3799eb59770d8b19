/* Fills the table `terms`: the sentences that hold each word and event. */
#pragma once

#include "store/runner.h"

/* The terms of some consecutive documents. */
typedef struct Inversion Inversion;

Inversion *inversion_create(const Lexicon *lexicon);
void inversion_add(Inversion *inversion, uint32_t id, const DocumentRecord *document);

/* Appends rows of DATASET_POSTINGS, and frees it. */
void inversion_finish(Inversion *inversion, GString *rows);

/* Joins the runner's DATASET_POSTINGS into the table. */
bool terms_write(LocalRunner *local, JitaiError **error);
