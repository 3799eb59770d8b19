/* What one document tells: the things that happen in it, and which of them leads to which.
 * Knowledge bases store the enums by number, so new members go just before the count. */
#pragma once

#include "events/event.h"

/* Something that happens or holds, told by a verb, an adjective or a noun. */
typedef struct {
    uint32_t sentence;
    uint32_t bunsetsu; /* its head */
    uint32_t begin;    /* in bytes of the document's text */
    uint32_t end;
    Text text; /* reads alone: 燃料ポンプの不具合, ベルトが切れる, 本数が少ない */
    Word thing; /* what a reader would ask for: 燃料ポンプ; empty where it is clear without */
    Word state; /* what happened to the thing, with voice and polarity: 不具合, 届かない */
    Modality modality;
} Side;

typedef enum {
    LINK_CAUSE,
    LINK_SETTING, /* what was going on, and is not blamed: 走行中 */
    LINK_KIND_COUNT,
} LinkKind;

enum {
    CONFIDENCE_STEPS = 100, /* a confidence is a whole number of hundredths */
};

typedef struct {
    uint32_t cause; /* both are indices among the story's sides */
    uint32_t effect;
    LinkKind kind;
    float confidence;
    Modality modality; /* whether the link is reported, guessed or conditional */
    Text marker;       /* the words that show it: ため, により; may be empty */
} Link;

typedef struct {
    const Side *sides; /* in the order of the text; those that are in no link too */
    uint32_t side_count;
    const Link *links; /* in the order of their causes */
    uint32_t link_count;
    uint32_t
        doubtful_count; /* of links that follow those, and are more likely not told than told */
} Story;

const char *link_kind_name(LinkKind kind);

/* The confidence as the double that prints as its hundredths. */
double link_confidence(const Link *link);
