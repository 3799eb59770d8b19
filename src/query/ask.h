/* Answers a question. */
#pragma once

#include "answer/answer.h"
#include "query/knowledge.h"

/* `analyzer` may be NULL. Cells that nobody in `audience` reads may be left empty. */
JitaiAnswer *ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
                 Audience audience, JitaiError **error);

/* Whether the answer can be drawn as a graph, to tell before asking. */
bool question_has_graph(const JitaiQuestion *question);
