/* What the sheets of an xlsx file share: their list, the strings and the formats of cells. */
#pragma once

#include "input/bytes/markup.h"
#include "input/sheets/excel.h"

#define WORKBOOK_PART "xl/workbook.xml"

typedef struct {
    char *name;
    char *relation;
    char *part; /* its name in the zip; NULL if the workbook gives none */
} Sheet;

typedef struct {
    InputFile *file;
    GArray *sheets;
    bool from_1904;
    GArray *styles; /* of Shown */
    GString *strings;
    GArray *string_ends; /* of uint32_t */
} Workbook;

Workbook *workbook_open(InputFile *file, JitaiError **error);
void workbook_close(Workbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_close)

/* Close it before the workbook. */
InputFile *workbook_open_part(const Workbook *workbook, const char *name, JitaiError **error);
bool workbook_read_part(InputFile *part, const MarkupHandler *handler, JitaiError **error);

/* False if there is no such string. */
bool workbook_string(const Workbook *workbook, uint64_t index, Text *string);

/* Follows the elements of a string, whose text is in <t> but not in the furigana's <rPh>. */
typedef struct {
    bool in_text;
    bool in_furigana;
} RichText;

void rich_text_follow(RichText *rich, const Element *element, bool opens);
