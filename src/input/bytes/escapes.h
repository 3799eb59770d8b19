/* Office writes what XML can't hold as _x000D_, and other programs often copy that out as it is. */
#pragma once

#include "base/text.h"

/* Undoes all the escapes from `begin` on. */
void escapes_undo(GString *value, size_t begin);

/* Appends text from any source, with the escapes of line breaks and tabs undone. */
void append_without_leftovers(GString *out, Text text);
