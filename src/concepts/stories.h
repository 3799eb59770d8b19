/* The stories of a whole corpus, held in memory for questions. */
#pragma once

#include "base/arena.h"
#include "concepts/codebook.h"
#include "concepts/gist.h"

/* It keeps what it works out, so one thread uses it at a time. */
typedef struct Stories Stories;

/* An empty `model` stands for the built-in one; another must outlive the stories. */
Stories *stories_create(Text model);
void stories_destroy(Stories *stories);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stories, stories_destroy)

/* Takes the sheet of the next documents. False if it is damaged. */
bool stories_add_sheet(Stories *stories, Text data);

uint32_t stories_document_count(const Stories *stories);

#define NO_SIDE UINT32_MAX

/* A side of a document's Story, or with NO_SIDE the whole document. */
typedef struct {
    uint32_t document;
    uint32_t side;
} Spot;

typedef struct {
    Text text;
    uint32_t documents;
} WordingCount;

/* Where a typed event is told as having happened. */
typedef struct {
    const Spot *spots; /* in order; a document may have several */
    uint32_t spot_count;
    uint32_t documents;
    const WordingCount *wordings; /* those that were counted, commonest first */
    uint32_t wording_count;
    const WordingCount *near; /* a few that were not, and that the user may have meant too */
    uint32_t near_count;
} Match;

/* `typed` is as the user wrote it, with | between alternatives. Denials and near misses don't
 * count. `codebook` may be NULL. The result lives in `arena` and borrows from `stories`. */
Match stories_match(Stories *stories, const Codebook *codebook, Text typed, Arena *arena);

uint32_t stories_side_count(Stories *stories, uint32_t document);

/* The sentence of a side that there is. */
uint32_t stories_sentence(Stories *stories, Spot spot);

/* The text of a side. */
Text stories_wording(Stories *stories, Spot spot);

/* Of any wording. It is worked out once. */
const Gist *stories_gist(Stories *stories, Text wording);
