/* A first look at a page, which tells a list of reports in a table from a form and from running
 * text. */
#pragma once

#include <stdint.h>

#include "base/text.h"

enum {
    SURVEYED_DEPTH = 8, /* of tables in tables */
};

/* The tables at one depth, with all that is inside them. */
typedef struct {
    uint64_t rows;
    uint64_t wide_rows;  /* with text in two cells or more */
    uint64_t prose_rows; /* of those */
    uint64_t prose_blocks;
    size_t prose_bytes;
    /* Of the current row. */
    uint32_t filled;
    bool cell_has_text;
    bool has_prose;
    bool names_cause;
} TableLevel;

/* All zeros before the page begins. */
typedef struct {
    TableLevel levels[SURVEYED_DEPTH + 1]; /* the first is the whole page */
    uint64_t cause_labels;                 /* headings such as 原因, but not those of columns */
} PageSurvey;

/* `depth` is the number of tables that are open. */
void survey_block(PageSurvey *survey, int depth, Text text);
void survey_end_cell(PageSurvey *survey, int depth);
void survey_end_row(PageSurvey *survey, int depth);

/* The depth of the tables whose rows are the reports; 0 if there are none. Any table will do if it
 * is `demanded`. */
int survey_table_depth(const PageSurvey *survey, bool demanded);

/* Whether it tells of one incident, under headings. */
bool survey_is_form(const PageSurvey *survey);
