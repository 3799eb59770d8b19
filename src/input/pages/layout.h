/* Tells from the start of a plain text how its documents are laid out. */
#pragma once

#include "base/text.h"

typedef struct {
    bool by_paragraph;
    bool has_groups; /* blank lines part it, so it could be read by lines or by paragraphs */
    bool of_notes;   /* its lines stop without 。 as a rule, so that is no sign of wrapping */
} TextLayout;

TextLayout layout_detect(Text start);
