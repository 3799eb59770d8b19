/* Fills the tables `terms` and `story_sheets` from the blocks. */
#pragma once

#include "store/index.h"

bool index_terms(Database *database, const Lexicon *lexicon, const Resources *resources,
                 JitaiError **error);
