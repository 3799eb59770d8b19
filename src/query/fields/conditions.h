/* Picks documents by their other columns. */
#pragma once

#include "query/fields/cells.h"

/* The documents that meet `conditions`, as JitaiQuestion's `where` describes them. `*picked` is
 * NULL if there is none. Messages call them `option`. */
bool fields_select(JitaiKnowledge *knowledge, const char *option, const char *const *conditions,
                   const char *date_column, const JitaiObserver *observer, DocumentSet **picked,
                   JitaiError **error);
