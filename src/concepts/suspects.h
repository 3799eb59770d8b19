/* Describes the sides of a report that may be its main cause, for the network that chooses. */
#pragma once

#include "concepts/picks.h"

enum {
    MOST_SUSPECTS = 20
};

typedef struct {
    uint32_t side;
    float clues[CLUE_COUNT];
} Suspect;

typedef enum {
    AMONG_CHAINS,  /* the sides that lead to the outcome, and in a longer report the others too */
    AMONG_REASONS, /* all in the cause columns */
    AMONG_TEXT,    /* all in the text columns */
} Among;

/* Returns their number. They are in the order of the text. */
uint32_t report_suspects(const Report *report, Among among, Suspect suspects[MOST_SUSPECTS]);
