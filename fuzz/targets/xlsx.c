/* Fuzzes the reader of workbooks. The input is their parts, with a form feed after each. */
#include "fuzz.h"

static const char *const PARTS[] = {"xl/workbook.xml",
                                    "xl/_rels/workbook.xml.rels",
                                    "xl/styles.xml",
                                    "xl/sharedStrings.xml",
                                    "xl/worksheets/sheet1.xml",
                                    "xl/worksheets/sheet2.xml",
                                    NULL};

FUZZ(bytes)
{
    fuzz_read(fuzz_zip_file(bytes, PARTS), NULL, fuzz_choice(bytes));
}
