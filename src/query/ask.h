/* Answers a question. */
#pragma once

#include "answer/answer.h"
#include "query/knowledge.h"

/* `analyzer` may be NULL. Cells that nobody in `audience` reads may be left empty. */
JitaiAnswer *ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
                 Audience audience, JitaiError **error);

/* Which of FOR_GRAPHS and FOR_CODEBOOK its answer will allow. */
Audience question_extra_formats(const JitaiQuestion *question);

/* Whether it asks for causes, and does not say of what. */
bool question_lists_outcomes(const JitaiQuestion *question);
