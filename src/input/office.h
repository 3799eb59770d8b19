/* Tells Office's files apart by what their containers hold, and gives each to its reader. */
#pragma once

#include "input/reading.h"

/* Whether a zip is a document of some office program, not a folder of files. */
ReadStatus office_find_package(InputFile *zip, JitaiError **error);

bool office_read_package(CorpusReading *reading, InputFile *zip, JitaiError **error);
bool office_read_compound(CorpusReading *reading, InputFile *file, JitaiError **error);
