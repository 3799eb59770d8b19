/* The word lists of language/, each of which opens with its own format. */
#pragma once

#include "base/cut.h"

Text builtin_word_classes(void);
Text builtin_spellings(void);
Text builtin_homophones(void);
Text builtin_informal_forms(void);

/* A verb a line, then a tab and を if it takes an object, が if it takes none, or else a dash. */
Text builtin_transitivity(void);

/* Takes the next line that is neither empty nor a comment off `file`; false at its end. */
static inline bool language_take_line(Text *file, Text *line)
{
    while (file->size) {
        *line = text_cut(file, '\n');
        if (line->size && line->data[0] != '#')
            return true;
    }
    return false;
}
