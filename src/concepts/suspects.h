/* Describes the sides of a report that may be its main cause, for the network that chooses. */
#pragma once

#include "concepts/picks.h"

enum {
    MOST_SUSPECTS = 32,
    MOST_LEADS = 2 * MOST_SUSPECTS,
};

typedef struct {
    uint32_t side;
    float outdone; /* if no chain ties it to the outcome, the strength of another's; else 0 */
    float clues[CLUE_COUNT];
} Suspect;

/* A link of cause between two suspects, by their places in the line-up. */
typedef struct {
    uint32_t cause;
    uint32_t effect;
    float confidence;
} Lead;

typedef struct {
    uint32_t count;
    uint32_t lead_count;
    Suspect suspects[MOST_SUSPECTS]; /* in the order of the text */
    Lead leads[MOST_LEADS];          /* in the order of their causes */
} Lineup;

typedef enum {
    AMONG_CHAINS,  /* the sides that lead to the outcome, and all others in the text columns */
    AMONG_REASONS, /* all in the cause columns */
    AMONG_TEXT,    /* all in the text columns */
} Among;

void line_up_suspects(const Report *report, Among among, Lineup *lineup);
