/* A telling is one place where a report ties two events: a link of its story, or two clauses that
 * follow each other. This is the form in which it travels between the steps. */
#pragma once

#include "mining/occurrence.h"
#include "mining/ranking.h"

typedef enum {
    TOLD_CAUSE,
    TOLD_SETTING,  /* 走行中に止まった */
    TOLD_SEQUENCE, /* 発見して通報した */
    TOLD_PURPOSE,  /* 交換するために登った: the act is the first event */
    TOLD_KIND_COUNT,
} ToldKind;

/* What may be true of one side of a telling. */
typedef enum {
    TRAIT_THING,    /* it names one */
    TRAIT_OBLIQUE,  /* which only says where or with what */
    TRAIT_BORROWED, /* or which stands outside the side's span */
    TRAIT_GUESSED,  /* or which is no argument of its predicate */
    TRAIT_NOUN,
    TRAIT_CIRCUMSTANCE, /* a noun that is a time, a place or nothing at all: 途中 */
    TRAIT_ADJECTIVE,
    TRAIT_PASSIVE,
    TRAIT_NEGATED,
    TRAIT_LIGHT,
    TRAIT_FRAMING,
    TRAIT_CONTINUOUS,
    TRAIT_RELATIVE,
    TRAIT_COMPLETED, /* a clause or an adverb is part of what it says: 厳しく(する) */
    TRAIT_UNNAMED,   /* it has a subject or an object that its phrase leaves out */
    TRAIT_TRIMMED,   /* or some other argument */
    TRAIT_REWORDED,  /* its phrase has a particle that the text lacks: 駅は as 駅が */
    TRAIT_CARRIED,   /* or an item from another clause */
    TRAIT_CHAINED,   /* only て or the like joins it to what follows */
    TRAIT_FINAL,     /* it ends its sentence */
    TRAIT_COUNT,
} SideTrait;

/* It has no padding, so that equal heads have equal bytes. */
typedef struct {
    uint64_t copy_key; /* shared by near-copies */
    uint64_t concepts[2];
    uint64_t states[2]; /* the concepts that the sides would have without their things */
    uint32_t length;    /* of its sentences, without the space between them */
    uint32_t traits[2]; /* a bit for each SideTrait */
    uint16_t text_sizes[2];
    uint16_t strength; /* in hundredths: a link's confidence */
    uint8_t kind;      /* ToldKind */
    uint8_t gap;       /* the sides that stand between its two */
    uint8_t distance;  /* in clauses; 0 across sentences */
    bool reported;     /* neither guessed nor conditional */
    bool marked;
    bool backward; /* the first event is written later */
} TellingHead;

typedef struct {
    TellingHead head;
    Occurrence occurrence;
} Telling;

static inline bool telling_has(const TellingHead *head, int side, SideTrait trait)
{
    return head->traits[side] >> trait & 1;
}

/* Until the concepts are totalled, tellings lie among their rows, whose keys are odd. */
static inline bool is_telling_row(uint64_t key)
{
    return key % 2 == 0;
}

/* Writes the tellings and the rows of their concepts, and counts the patterns. It collects the
 * numbers of the seeds that occur. */
extern const Step step_find_tellings;
