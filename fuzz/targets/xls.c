/* Fuzzes the reader of old workbooks. The input is their records, without the container. */
#include "fuzz.h"
#include "input/formats.h"

FUZZ(bytes)
{
    JitaiCorpusOptions options = {.skip_bad = fuzz_choice(bytes) & 2};
    g_auto(CorpusReading) reading = reading_start(&options, &FUZZ_HANDLER, NULL);
    g_autoptr(InputFile) file = file_open(fuzz_file(TEXT("")), NULL);
    JitaiError *error = NULL;
    fuzz_check(xls_read(&reading, file, bytes, &error), &error);
}
