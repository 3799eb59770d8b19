/* An answer as data: tables of typed cells, totals and notes. It holds all that a renderer needs,
 * so none of them knows the question, and it outlives its knowledge base. */
#pragma once

#include "answer/datum.h"
#include "base/error.h"
#include "base/print.h"

/* The kinds of format. */
typedef enum {
    FOR_PEOPLE = 1, /* the table on a terminal */
    FOR_ROWS = 2,   /* flat cells: csv, tsv, xlsx, the C rows */
    FOR_JSON = 4,
    FOR_REFERENCE = 8, /* only where the whole answer is written: json, and a sheet of xlsx */
    FOR_GRAPHS = 16,
    FOR_CODEBOOK = 32,
    FOR_PROGRAMS = FOR_ROWS | FOR_JSON,
    FOR_ALL = 63,
} Audience;

/* How people see a column; numbers go to the right in any case. */
typedef enum {
    STYLE_PLAIN,
    STYLE_PERCENT, /* of a share from 0 to 1 */
    STYLE_OUT_OF,  /* with the next column: 13 of 40 */
    STYLE_BAR,     /* a number as a length */
    STYLE_LOOSE,   /* the first to be cut, or left out, when the table is too wide */
    STYLE_DETAIL,  /* on lines of its own under the row */
    STYLE_DEPTH,   /* from 1; it indents the row, which belongs to the last one of less depth */
} ColumnStyle;

/* What a column gives to a graph. */
typedef enum {
    GRAPH_NOTHING,
    GRAPH_SOURCE,
    GRAPH_TARGET,
    GRAPH_LABEL,  /* of the edge */
    GRAPH_WEIGHT, /* the same, and its thickness */
    GRAPH_DATA,   /* a value of the edge that is not drawn */
} GraphRole;

/* A flat row has only the first of a list of quotes, as "document" and its text. */
typedef enum {
    QUOTES_NONE,
    QUOTES_LIST,
    QUOTES_FLAT, /* JSON has those two members as well */
} QuoteForm;

/* The renderers translate a heading, a blank, a pattern and a title; mark them with N_. */
typedef struct AnswerColumn {
    const char *name;    /* for programs; NULL hides it from them */
    const char *heading; /* for people; NULL hides it from them */
    ColumnStyle style;
    GraphRole graph;
    Audience only; /* of the programs, FOR_ROWS or FOR_JSON; 0 is both */
    QuoteForm quotes;
    const char *blank; /* what people read in an empty cell */
    /* Of a record, or of each in a list. */
    const struct AnswerColumn *members;
    /* Such a record as one text, with a digit for each member: "{0} ({1})". NULL is the first. */
    const char *pattern;
    bool verbatim; /* the user named it, so people see its name and heading untranslated */
} AnswerColumn;

static inline const char *column_heading(const AnswerColumn *column)
{
    return column->verbatim ? column->heading : translate(column->heading);
}

typedef struct {
    const char *name;  /* for programs */
    const char *title; /* for people; may be NULL */
    /* The tables for one kind of program have the same columns, and are written as one. */
    Audience audience;
    bool as_paragraphs;      /* its rows are too wide to align */
    bool latest_last;        /* where its columns do not fit, the first give way */
    uint32_t shown_rows;     /* for people; 0 leaves it to the layout */
    const char *more_option; /* that shows the others */
    uint32_t shown_quotes;   /* of each row, for people */
    uint32_t hidden_columns; /* that there were too many to add */
    Text root;               /* of a tree: what the rows of depth 1 belong to */
    AnswerColumn *columns;
    uint32_t column_count;
    GArray *cells;  /* Datum, row after row */
    uint64_t found; /* the rows there were before they were cut short; 0 if none was left out */
} AnswerTable;

typedef struct {
    Text text;
    uint32_t position; /* how many tables come before it */
} AnswerNote;

typedef struct {
    const char *name;
    Datum value;
} AnswerTotal;

struct JitaiAnswer {
    Arena arena; /* for all that its cells point to */
    GPtrArray *tables;
    GArray *notes;
    GArray *totals;
    Text codebook; /* its rows, as lines for the user to correct */
};

JitaiAnswer *answer_create(void);
void answer_destroy(JitaiAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JitaiAnswer, answer_destroy)

/* A remark, after the tables so far. */
void answer_note(JitaiAnswer *answer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Turns notices into notes. */
JitaiObserver answer_observer(JitaiAnswer *answer);

void answer_total(JitaiAnswer *answer, const char *name, Datum value);
Datum answer_find_total(const JitaiAnswer *answer, const char *name); /* empty if there is none */

/* The table gets its own copy of the columns, to change as it needs. */
AnswerTable *answer_add_table(JitaiAnswer *answer, const char *name, Audience audience,
                              const AnswerColumn *columns, uint32_t count);
#define ANSWER_TABLE(answer, name, audience, columns)                                              \
    answer_add_table(answer, name, audience, columns, G_N_ELEMENTS(columns))

/* The rows that are there already get an empty cell. */
void answer_insert_column(JitaiAnswer *answer, AnswerTable *table, uint32_t at,
                          AnswerColumn column);

/* Takes a cell for each column. */
void answer_add_row(AnswerTable *table, const Datum *cells);
#define ANSWER_ROW(table, ...) answer_add_row(table, (Datum[]){__VA_ARGS__})

/* Moves the rows of `other`, which has the same tables, to the ends of these. */
void answer_take_rows(JitaiAnswer *answer, JitaiAnswer *other);

static inline uint32_t answer_row_count(const AnswerTable *table)
{
    return table->cells->len / table->column_count;
}

static inline Datum *answer_row(const AnswerTable *table, uint32_t row)
{
    return &g_array_index(table->cells, Datum, (size_t)row * table->column_count);
}

/* A cell as people read it. */
static inline Datum datum_translated(Datum datum)
{
    return datum.is_term ? datum_string(translate(datum.text)) : datum;
}

/* Makes `*list` a list of `count` items, and returns them to be filled in. */
Datum *answer_list(JitaiAnswer *answer, uint32_t count, Datum *list);

/* These make copies that last as long as the answer. */
Datum answer_text(JitaiAnswer *answer, Text text);
Datum answer_record(JitaiAnswer *answer, const Datum *members, uint32_t count);
#define ANSWER_RECORD(answer, ...)                                                                 \
    answer_record(answer, (Datum[]){__VA_ARGS__}, sizeof((Datum[]){__VA_ARGS__}) / sizeof(Datum))
