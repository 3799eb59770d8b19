/* Reads what people type, in seeds, synonyms and questions, with the pipeline that read the corpus.
 */
#pragma once

#include "analysis/analyzer.h"
#include "mining/lexicon.h"
#include "mining/settings.h"

/* The strings of the result live in `arena`. No synonym is applied. */
bool read_typed(Worker *worker, Text text, NounStyle style, Arena *arena, Typed *typed,
                JitaiError **error);

/* Analyses the lists of `settings`. `paths` names their files in messages, and may be NULL. */
Lexicon *read_lexicon(Worker *worker, const Settings *settings, const char *const *paths,
                      JitaiError **error);
