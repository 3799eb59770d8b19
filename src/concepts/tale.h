/* How this stage sees one document's story: each text with what has been worked out about it. */
#pragma once

#include "concepts/gist.h"
#include "concepts/judge.h"
#include "concepts/sheet.h"
#include "concepts/stories.h"

/* A side's text, thing or state. The corpus has one for each distinct text. */
typedef struct {
    Text text;
    uint32_t number;  /* counts from 0, in order of first use: never let it reach a result */
    const Gist *gist; /* both are NULL until asked for */
    const Traits *traits;
} Saying;

typedef struct {
    uint32_t first_document;
    StorySheet sheet;
    Saying **sayings; /* by the sheet's numbers; NULL until asked for */
} HeldSheet;

typedef struct Endings Endings;

struct Stories {
    Arena arena;
    GArray *sheets; /* HeldSheet, in order */
    Map sayings;    /* by the hash of the text, pointers */
    Judge *judge;
    uint32_t document_count;
    uint32_t side_count;
    Endings *endings; /* NULL until an event is typed */
};

typedef struct {
    Stories *stories;
    const HeldSheet *held;
    SheetStory story;
} Tale;

/* Empty for a document that no sheet holds. */
Tale stories_tale(Stories *stories, uint32_t document);

Saying *tale_new_saying(const Tale *tale, uint32_t text);

static inline Saying *tale_saying(const Tale *tale, uint32_t text)
{
    return tale->held->sayings[text] ? tale->held->sayings[text] : tale_new_saying(tale, text);
}

const Gist *saying_gist(Stories *stories, Saying *saying);
const Traits *saying_traits(Stories *stories, Saying *saying);

static inline const Gist *tale_gist(const Tale *tale, uint32_t text)
{
    return saying_gist(tale->stories, tale_saying(tale, text));
}

static inline const Traits *tale_traits(const Tale *tale, uint32_t text)
{
    return saying_traits(tale->stories, tale_saying(tale, text));
}

static inline bool tale_lacks(const Tale *tale, uint32_t text)
{
    return !tale->held->sheet.texts[text].size;
}

/* Whether `event`, if it were typed, would find a side with this gist. */
bool gist_tells(const Gist *gist, const Gist *event);

/* Whether a side is told as having happened, or as likely to. */
static inline bool side_is_real(const SheetSide *side)
{
    return side->role != PART_MEASURE && side->modality <= MODALITY_GUESS;
}
