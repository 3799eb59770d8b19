/* The container of xls and doc files, and of any Office file with a password, read with libgsf. */
#pragma once

#include "input/bytes/file.h"

#define COMPOUND_SIGNATURE TEXT("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

/* The content of the first of the streams `names` that the file has, whose index goes to `found`.
 * `names` end in NULL, and if it has none the content is empty and the index is that of the NULL.
 */
GBytes *compound_read(InputFile *file, const char *const *names, size_t *found, JitaiError **error);
