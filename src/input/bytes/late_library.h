/* Loads a library when a file first needs it. Linking those for PDF and xls would slow every start.
 */
#pragma once

#include "base/error.h"

/* A list of functions, LIST(F) F(one) F(two), gives the members of a struct and their names. */
#define LATE_MEMBER(function) __typeof__(function) *function; /* NOLINT: it is a member's name */
#define LATE_NAME(function) #function,

/* Fills the struct `functions`, a member for each of `names`, which end in NULL. A failure names
 * the file at `path` and the `package` to install. The library stays loaded. */
bool late_library_load(const char *library, const char *package, const char *const *names,
                       void *functions, const char *path, JitaiError **error);
