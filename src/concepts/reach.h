/* How strongly each side of a story is tied to the sides that a question names. */
#pragma once

#include "concepts/picks.h"

typedef struct {
    float strength; /* the product of the confidences along the best chain; 1 for a named side */
    uint32_t steps;
    float caused;  /* the confidence of the best link into it */
    float causes;  /* and out of it */
    float setting; /* of the best link that has it as a setting */
    bool named;    /* by the question, or it restates such a side */
    bool marked;   /* its best link out has a marker */
} Reach;

typedef enum {
    TOWARD_CAUSES,
    TOWARD_EFFECTS
} Heading;

/* One for each side. Free it with g_free. */
Reach *report_reach(const Report *report, Heading heading);
