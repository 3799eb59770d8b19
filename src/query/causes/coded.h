/* The reports of a question about causes, effects or requests, each under its main row. */
#pragma once

#include "concepts/coding.h"
#include "query/inquiry.h"

/* What people read for the sum of the rows that a table does not show. */
#define ALL_OTHERS N_("(all others)")

/* What a kind of row is called. */
typedef struct {
    const char *one;     /* "cause" */
    const char *several; /* "causes" */
    const char *others;  /* "other_causes" */
    const char *none;    /* "(no cause told)" */
} RowWords;

typedef struct {
    Inquiry *inquiry;
    Stories *stories;
    CodingRequest request;
    const RowWords *words;
    Text label; /* what the rows are the causes of */
    Coding coding;
} Coded;

/* Codes the spots as `model` was coded, for another topic or a row of it. */
Coded coded_anew(const Coded *model, Topic topic, const Spot *spots, uint32_t count, Text label);

/* The causes of a cause, or the effects of an effect. */
Coded coded_deeper(const Coded *coded, uint32_t row);

/* The countermeasures of the same reports, in the same order. */
Coded coded_measures(const Coded *coded);

/* Finds a row by its name; an empty one is NO_ROW. Notes it if there is none. */
bool coded_find_row(const Coded *coded, const char *name, uint32_t *row);

/* The documents of each row, and last those with none. */
DocumentList *coded_documents(const Coded *coded);

/* A new set of the documents of one row. */
DocumentSet *coded_row_set(const Coded *coded, uint32_t row);

/* That of a document that is counted. */
const CodedReport *coded_report(const Coded *coded, uint32_t document);

/* How the report words what was asked about. */
Text coded_anchor_wording(const Coded *coded, const CodedReport *report);

/* Empty for NO_ROW. */
static inline Datum coded_name(const Coded *coded, uint32_t row)
{
    return row == NO_ROW ? NO_DATUM
                         : answer_text(coded->inquiry->answer, coded->coding.rows[row].name);
}

/* Whether `top` lets the row into an answer. NO_ROW is always there. */
static inline bool coded_is_listed(const Coded *coded, uint32_t row)
{
    return row == NO_ROW || row < inquiry_top(coded->inquiry, UINT32_MAX);
}

/* The column that names the rows. */
static inline AnswerColumn coded_column(const Coded *coded)
{
    return (AnswerColumn){coded->words->one, coded->words->one, .blank = coded->words->none};
}

/* Marks the report's cause and effect. */
QuoteOrder coded_marks(const Coded *coded, const CodedReport *report);

/* The ways to show them. */
void answer_rows(const Coded *coded);
void answer_row_documents(const Coded *coded, const char *row);
void answer_measures(const Coded *coded, const char *row);
void answer_measures_by(const Coded *coded, const char *row);
void answer_rows_by(const Coded *coded, const char *name);
void answer_rising(const Coded *coded);

/* Adds a table beside the answer's own, of the largest `shown` rows. */
AnswerTable *add_side_table(const Coded *coded, uint32_t shown);

/* A list of records with these members. */
extern const AnswerColumn wording_members[2];
Datum wordings_datum(JitaiAnswer *answer, const WordingCount *wordings, uint32_t count);
