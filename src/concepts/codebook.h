/* The user's corrections to concepts and rows, as plain text. docs/causes.md gives the syntax. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* It doesn't change once read, so threads may share it. */
typedef struct Codebook Codebook;

typedef struct {
    Text text;        /* may be empty */
    const char *path; /* for messages; NULL for a stored text, whose bad lines are passed over */
} CodebookFile;

/* Each line of `synonyms` reads as a line that starts with "same", and of `ignore` with "ignore".
 */
Codebook *codebook_read(CodebookFile codebook, CodebookFile synonyms, CodebookFile ignore,
                        JitaiError **error);
void codebook_free(Codebook *codebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Codebook, codebook_free)

/* A codebook names the reports that it moves. If it has any, tell it every document's name. */
bool codebook_moves_reports(const Codebook *codebook);
void codebook_name_report(Codebook *codebook, uint32_t document, Text name);

typedef enum {
    EDIT_MERGE,  /* the rows of `items` become one, called `name`; with one item it is a renaming */
    EDIT_SPLIT,  /* the wordings in `items` leave their rows for one called `name` */
    EDIT_DROP,   /* the rows of `items` are no causes; their reports go under their next cause */
    EDIT_MOVE,   /* the reports named in `items` go to the row `name`, or to none if it is empty */
    EDIT_SAME,   /* the words in `items` read as `name` wherever they stand */
    EDIT_IGNORE, /* every wording that includes one of `items` is left out */
    EDIT_APART,  /* it is not suggested that the two rows of `items` be merged */
    EDIT_KIND_COUNT,
} EditKind;

typedef struct {
    EditKind kind;
    Text scope; /* the `scope` of the one table that it is for; empty for every table */
    Text name;
    const Text *items;
    uint32_t item_count;
} Edit;

/* Adds an edit at the end of a codebook's text. Later lines overrule earlier ones, so cutting the
 * text back to its old length undoes it. */
void codebook_append(GString *text, const Edit *edit);

/* Its two halves: the heading, unless the text is under that one already, and the unended line. */
void codebook_append_heading(GString *text, Text scope);
void codebook_append_line(GString *text, const Edit *edit);

/* Whether the user has refused to merge the two rows. `codebook` may be NULL. */
bool codebook_keeps_apart(const Codebook *codebook, Text scope, Text first, Text second);

/* The heading under which the codebook knows a table: a correction to "causes 転落する" holds for
 * "causes 転落" too. It is `scope` itself if there is none. `codebook` may be NULL. */
Text codebook_scope(const Codebook *codebook, Text scope);
