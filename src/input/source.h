/* Tells what a file is and gives it to that format's reader; an archive, member by member. */
#pragma once

#include "input/reading.h"

/* Fails unless --input-format takes that name. */
bool source_format_check(const char *name, JitaiError **error);

/* Hidden files, and what macOS and Office leave beside a user's own. */
bool is_system_file(const char *path);

/* A file `in_folder`, or in an archive, may turn out to be no document without ending the run. */
bool source_read(CorpusReading *reading, InputFile *file, bool in_folder, JitaiError **error);
