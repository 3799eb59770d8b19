/* Fuzzes the reader of Word documents. The input is their parts, with a form feed after each. */
#include "fuzz.h"

FUZZ(bytes)
{
    static const char *const PARTS[] = {"[Content_Types].xml", "_rels/.rels", "word/document.xml",
                                        NULL};
    fuzz_read(fuzz_zip_file(bytes, PARTS), NULL, fuzz_choice(bytes));
}
