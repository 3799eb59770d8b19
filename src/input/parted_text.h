/* A row's cells of prose as one text, in which they stay apart. */
#pragma once

#include "input/document.h"

typedef struct {
    GString *text;
    GArray *parts;
} PartedText;

PartedText parted_text_create(void);
void parted_text_free(PartedText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PartedText, parted_text_free)

void parted_text_clear(PartedText *text);

/* Copies the cell, unless it is blank or a placeholder. `column` is borrowed. */
void parted_text_add(PartedText *text, PartRole role, Text column, Text cell);

/* A document with the text and its parts. It lasts until the next change. */
Document parted_text_document(const PartedText *text);
