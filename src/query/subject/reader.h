/* Finds what a person means by the event or noun that they typed into a question. */
#pragma once

#include "analysis/analyzer.h"
#include "query/subject/subject.h"

/* `typed` is one wording, or several joined by |. The handle keeps the latest subject, as one
 * event is usually asked about many times in a row. */
Subject *read_subject(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const char *typed,
                      SubjectUse use, JitaiError **error);

/* The handle's own analyzer, with the default models, made when it is first needed. */
JitaiAnalyzer *knowledge_analyzer(JitaiKnowledge *knowledge, JitaiError **error);
