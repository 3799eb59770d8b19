/* Files with no name, in $TMPDIR. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* -1 on failure. */
int temporary_file(JitaiError **error);
bool temporary_write(int descriptor, Text bytes, JitaiError **error);

/* One that holds all that is left in a pipe, which is called `name` in messages. */
int temporary_copy(int pipe, const char *name, JitaiError **error);
