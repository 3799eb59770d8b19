/* What analysed the documents of a knowledge base. */
#pragma once

#include "records/own_models.h"
#include "store/database.h"

typedef struct {
    bool current; /* it has this format and this version of the analysis */
    OwnModels models;
    bool lacked_models; /* its last analysis had only the trees and marks that those had left */
} Provenance;

/* A hash of the code, word lists and models that decide what a base holds. */
const char *analysis_version(void);

Provenance provenance_read(Database *database);

/* Records that the present analysis made the base. */
void provenance_write(Database *database, OwnModels models, bool lacked_models);

/* Whether the text should be analysed again by an analyzer with the models `at_hand`. */
bool provenance_is_stale(const Provenance *provenance, OwnModels at_hand);
