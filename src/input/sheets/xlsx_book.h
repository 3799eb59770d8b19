/* Loads what the sheets of an xlsx file share. */
#pragma once

#include "input/bytes/package.h"
#include "input/sheets/workbook.h"

/* `relations` are those of the package's main part, and outlast the workbook. */
bool xlsx_load(Workbook *workbook, const Package *package, GHashTable *relations,
               JitaiError **error);

/* Follows the elements of a string, whose text is in <t> but not in the furigana's <rPh>. */
typedef struct {
    bool in_text;
    bool in_furigana;
} RichText;

void rich_text_follow(RichText *rich, const Element *element, bool opens);
