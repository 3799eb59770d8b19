/* The files of web/, built into the library. */
#pragma once

#include "base/text.h"

Text web_template(void);
void web_append_styles(GString *out);
void web_append_scripts(GString *out);
