/* The zip that holds an xlsx or docx file. Its parts of XML are unpacked once, and open in any
 * order. */
#pragma once

#include "input/bytes/markup.h"

/* The main part of a package that does not name its own. */
#define USUAL_WORKBOOK_PART "xl/workbook.xml"

typedef struct Package Package;

Package *package_open(InputFile *zip, JitaiError **error);
void package_close(Package *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Package, package_close)

InputFile *package_file(const Package *package);

/* The main part's name, and its root element: "workbook", "document". NULL if there is none. */
const char *package_main_part(const Package *package);
const char *package_kind(const Package *package);

/* The names of the parts that `part` refers to, by id ("rId1") and by type ("/styles"). */
GHashTable *package_relations(const Package *package, const char *part, JitaiError **error);

/* Close it before the package. */
InputFile *package_open_part(const Package *package, const char *name, JitaiError **error);
bool part_read(InputFile *part, const MarkupHandler *handler, JitaiError **error);

/* Both in one. With a NULL `name` there is nothing to read. */
bool package_read_part(const Package *package, const char *name, MarkupHandler handler,
                       JitaiError **error);
