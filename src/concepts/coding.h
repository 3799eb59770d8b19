/* Codes reports into the rows of a table, as an analyst would: each report under one main row. */
#pragma once

#include "concepts/stories.h"

typedef enum {
    TOPIC_CAUSES,   /* of the spots' sides; of a whole document, the reason that it gives */
    TOPIC_EFFECTS,  /* of the spots' sides */
    TOPIC_SETTINGS, /* what was going on */
    TOPIC_REQUESTS, /* this and the next two look at the spots' whole documents */
    TOPIC_MEASURES,
    TOPIC_OUTCOMES, /* what the documents' chains lead to */
    TOPIC_COUNT,
} Topic;

typedef struct {
    Topic topic;
    const Spot *spots; /* in the order of their documents */
    uint32_t spot_count;
    /* A bit for each document to count, or NULL for all. Rows are formed from all the spots, so a
     * filter changes their counts and never their names. */
    const uint64_t *within;
    const Codebook *codebook; /* may be NULL */
    Text scope; /* names the table in a codebook: "causes エンスト", "causes 満足度=不満",
                   "requests" */
    bool only_linked; /* a cause must be linked to a spot, as one in a tree of causes must */
} CodingRequest;

#define NO_ROW UINT32_MAX

typedef struct CodedRow {
    Text name;                    /* no two rows of a table have the same */
    uint32_t documents;           /* whose main row it is; 0 for a row that is only mentioned */
    uint32_t mentions;            /* all that tell it */
    const WordingCount *wordings; /* they add up to `documents`; commonest first */
    uint32_t wording_count;
    /* The second level, which adds up too: a thing opens into what happened to it, and a state into
     * the things that it happened to. None if there would be only one. */
    const WordingCount *parts;
    uint32_t part_count;
    Text family;      /* what it shares with other rows (ポンプ, 破損する); may be empty */
    uint32_t example; /* among the reports: the clearest to quote */
} CodedRow;

typedef struct {
    uint32_t row;
    uint32_t side; /* NO_SIDE if the codebook moved the report to a row that it doesn't tell */
} Code;

typedef struct {
    uint32_t document;
    uint32_t anchor;    /* the side that was asked about, or NO_SIDE */
    Code main;          /* NO_ROW if it tells none */
    uint32_t part;      /* among its row's parts, if that has any */
    float confidence;   /* that `main` is its main row */
    const Code *others; /* its other rows, likeliest first */
    uint32_t other_count;
} CodedReport;

/* Two rows that may be one. */
typedef struct {
    uint32_t row; /* the smaller */
    uint32_t into;
    float likelihood;
    uint32_t documents; /* that the merge would move */
} SuggestedMerge;

typedef struct {
    const CodedRow *rows; /* largest first */
    uint32_t row_count;
    const CodedReport *reports; /* one for each counted document, in order */
    uint32_t report_count;
    uint32_t uncoded;             /* reports with no row */
    const SuggestedMerge *merges; /* those expected to put most reports right come first */
    uint32_t merge_count;
} Coding;

/* The result lives in `arena` and borrows from `stories` and the codebook. */
Coding coding_make(Stories *stories, const CodingRequest *request, Arena *arena);

/* Where the reports mention a row. Asking for the causes there gives the causes of that cause. */
const Spot *coding_spots(const Coding *coding, uint32_t row, Arena *arena, uint32_t *count);

/* Appends the table as lines of a codebook, for the user to edit. */
void coding_write_codebook(const Coding *coding, Text scope, GString *out);
