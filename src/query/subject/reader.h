/* Finds what a person means by the event or noun that they typed into a question. */
#pragma once

#include "analysis/analyzer.h"
#include "query/subject/subject.h"

/* `typed` is one wording, or several joined by |. Those that the base lacks are appended to
 * `missing`, an array of Text whose strings are the subject's. */
Subject *read_subject(JitaiKnowledge *knowledge, Worker *worker, const char *typed, SubjectUse use,
                      GArray *missing, JitaiError **error);

/* The handle's own analyzer, with the default models, made when it is first needed. */
JitaiAnalyzer *knowledge_analyzer(JitaiKnowledge *knowledge, JitaiError **error);
