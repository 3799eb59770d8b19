/* The page's edits, as lines of the base's codebook. */
#pragma once

#include "base/text.h"
#include "workbench/parameters.h"

/* Writes the member "edits": each line that does something, with its number and its table. */
void corrections_write(Text codebook, GString *out);

/* Appends the line for "kind", "scope", "name" and each "item". Writes it as "edits". */
bool corrections_add(const char *path, Parameters *parameters, GString *out, JitaiError **error);

/* Takes out the "line", unless it no longer holds its "text". */
bool corrections_undo(const char *path, Parameters *parameters, JitaiError **error);
