/* The answer to each topic of a question, in every format. docs/questions.md has their columns. */
#pragma once

#include "output/table.h"
#include "query/fields/fields.h"
#include "query/pairs/neighbours.h"

/* A question whose names and events have been looked up. */
typedef struct {
    JitaiKnowledge *knowledge;
    const JitaiQuestion *question;
    PairFilter filter;
    const Subject *subject; /* NULL if no event was given */
    const Subject *other;
    Bearing bearing;          /* BEARING_NONE for both */
    const Grouping *grouping; /* for JITAI_ASK_GROUPS */
} Inquiry;

static inline uint32_t inquiry_top(const Inquiry *inquiry, uint32_t usual)
{
    return inquiry->filter.top ? (uint32_t)MIN(inquiry->filter.top, UINT32_MAX) : usual;
}

/* The documents asked about, as a new set: those in scope that report the events, and that
 * `explained` or `unexplained` picks. */
DocumentSet *inquiry_documents(const Inquiry *inquiry);

/* The opening note: how the events were read, and how many reports are in question. */
void note_subject(const Inquiry *inquiry, const DocumentSet *documents, Output *output);

/* Says that the base lacks a typed wording, and suggests some that it has. */
void note_missing(JitaiKnowledge *knowledge, Text wording, Output *output);

void answer_pairs(const Inquiry *inquiry, Output *output);
void answer_neighbours(const Inquiry *inquiry, Output *output);
void answer_groups(const Inquiry *inquiry, Output *output);
void answer_context(const Inquiry *inquiry, Output *output);
void answer_documents(const Inquiry *inquiry, Output *output);
void answer_chains(const Inquiry *inquiry, Output *output);
void answer_patterns(const Inquiry *inquiry, Output *output);
void answer_info(const Inquiry *inquiry, Output *output);
