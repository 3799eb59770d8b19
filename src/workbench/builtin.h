/* The files of web/ and the list of what names are made of, built into the library. */
#pragma once

#include "base/text.h"

Text web_template(void);
Text builtin_person_names(void);
void web_append_styles(GString *out);
void web_append_scripts(GString *out);
