/* What a codebook says of a wording or a report. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "concepts/codebook.h"
#include "concepts/gist.h"

typedef struct {
    Edit edit;
    uint32_t order; /* a later rule overrules an earlier */
    Gist name;
    const Gist *items;
} CodebookRule;

struct Codebook {
    Arena arena;
    GPtrArray *rules;
    GPtrArray *rewrites; /* those of EDIT_SAME and EDIT_IGNORE, in that order */
    Map places; /* by the hash of a scope with a wording, a concept or a report's name: a rule */
    Map names;  /* by document, the hash of its name, for the reports that are moved */
    Map moved;  /* the hashes of their names */
};

/* Takes over `edit`, whose texts must be in the codebook's arena. */
void codebook_add(Codebook *codebook, const Edit *edit);
void codebook_finish(Codebook *codebook);

/* In all that follow, `codebook` may be NULL. */

/* Puts the user's synonyms in their main wording. False if the event is to be ignored. */
bool codebook_rewrite(const Codebook *codebook, Gist *gist);

/* The main wording of the synonyms whose concept has that key; else empty. */
Text codebook_synonym(const Codebook *codebook, uint64_t key);

/* The merge, split or drop that has the last word on a wording, or NULL. `key` is of its gist. */
const Edit *codebook_place(const Codebook *codebook, Text scope, Text wording, uint64_t key);

/* The last move of a report, or what later became of the row that it went to; else NULL. */
const Edit *codebook_move(const Codebook *codebook, Text scope, uint32_t document);
