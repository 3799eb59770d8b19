/* Finds a word that was typed in kana by its sound. */
#pragma once

#include "analysis/analyzer.h"
#include "query/subject/terms.h"

/* The corpus's commonest wording that reads as `text`, of which `typed` is the analysis: 転倒する
 * for てんとうした. Empty if there is none, if `text` is not all kana, or if the corpus spells it
 * so. */
Text kana_spelling(JitaiKnowledge *knowledge, Worker *worker, Text text, const Typed *typed,
                   Arena *arena);
