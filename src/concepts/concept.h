/* Gives every wording of one event the same key: オイル漏れ and オイルが漏れる, 折損する and
 * 折れる. It looks at one wording alone, so any thread or machine gives the same answer. */
#pragma once

#include "concepts/codebook.h"

typedef struct {
    uint64_t key; /* 0 if the codebook leaves the event out */
    Text name;    /* the codebook's name for it; if empty, call it by its commonest wording */
} Concept;

/* Takes the texts of a side's thing and state. `codebook` may be NULL. */
Concept concept_of(const Codebook *codebook, Text thing, Text state);
