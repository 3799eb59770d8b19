/* The one page that serves as the workbench and, with answers in it, as a snapshot. */
#pragma once

#include "base/text.h"

/* `snapshot` is JSON; if it is empty, the page asks its server. */
void page_write(Text snapshot, GString *out);

/* Whether a file that starts like this is a snapshot. */
bool page_recognize(Text start);
