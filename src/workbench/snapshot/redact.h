/* Takes out of a snapshot's answers what must not leave with it. */
#pragma once

#include "workbench/snapshot/gather.h"
#include "workbench/snapshot/names/finder.h"
#include "workbench/snapshot/wording_stock.h"

typedef struct {
    NameFinder *names;         /* NULL keeps names, phone numbers and mail addresses */
    const WordingStock *stock; /* NULL if no document is excluded */
    bool keeps_quotes;
    Text folder; /* that documents' names lose */
} RedactionRules;

/* `gathered` is an array of Gathered. A text is redacted alike wherever it stands, and texts that
 * differ still do, so the page can go on finding one answer's row in another. */
void redact_answers(GArray *gathered, const RedactionRules *rules);

/* Only names, phone numbers and mail addresses, in a text that is no wording. */
Text redact_label(Text text, const RedactionRules *rules, Arena *arena);
