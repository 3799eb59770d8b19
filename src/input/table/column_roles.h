/* The options that give columns their roles, and the role that a column's name suggests. */
#pragma once

#include "jitai.h"
#include "text/part.h"

/* "--cause-column" */
const char *role_option(PartRole role);

/* The columns that the options name for a role; NULL for none. */
const char *const *named_columns(const JitaiCorpusOptions *options, PartRole role);

/* The first column of prose that the options name; NULL if they leave the choice open. */
const char *first_named_column(const JitaiCorpusOptions *options);

/* Only ever a suggestion to the user. */
PartRole role_by_name(Text column);
