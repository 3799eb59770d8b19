/* A question whose names and events have been looked up, on its way to an answer. */
#pragma once

#include "answer/answer.h"
#include "query/fields/grouping.h"
#include "query/pairs/neighbours.h"
#include "query/quotes.h"

typedef struct {
    JitaiKnowledge *knowledge;
    const JitaiQuestion *question;
    JitaiAnswer *answer;
    Audience audience; /* who will read it; quotes and details that none of them sees are spared */
    Quoter quoter;
    Arena *arena;            /* for what the answer does not keep */
    JitaiAnalyzer *analyzer; /* reads typed events; NULL if the question needs none */
    PairFilter filter;
    const Subject *subject; /* NULL if no event was given */
    const Subject *other;
    const DocumentSet *outcome; /* NULL without one */
    Bearing bearing;            /* BEARING_NONE for both */
    const Grouping *grouping;   /* NULL without `by` */
} Inquiry;

static inline uint32_t inquiry_top(const Inquiry *inquiry, uint32_t usual)
{
    return inquiry->filter.top ? (uint32_t)MIN(inquiry->filter.top, UINT32_MAX) : usual;
}

/* All pairs of the subject that pass the filter, whatever `top` is. */
Neighbours *inquiry_neighbours(const Inquiry *inquiry);

/* The pair whose rank `row` gives, with the places that the question counts. */
StoredPair inquiry_row_pair(const Inquiry *inquiry);

/* The documents asked about, as a new set: those in scope that report the events, and that
 * `explained` or `unexplained` picks. */
DocumentSet *inquiry_documents(const Inquiry *inquiry);

/* The opening note and the totals: what was asked about, which may be empty, and how many reports
 * are in question. */
void note_count(const Inquiry *inquiry, Text what, uint32_t count);

/* The same for the subject, in the wordings that were found. */
void note_subject(const Inquiry *inquiry, const DocumentSet *documents);

/* Says that the base lacks a typed wording, and suggests some that it has. */
void note_missing(const Inquiry *inquiry, Text wording);
