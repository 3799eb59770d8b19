/* Checks the filters of a question. */
#pragma once

#include "query/pairs/pairs.h"

/* The filter's scope is `*scope`, which is the caller's, and NULL without `where`. */
bool question_filter(JitaiKnowledge *knowledge, const JitaiQuestion *question,
                     const JitaiObserver *observer, PairFilter *filter, DocumentSet **scope,
                     JitaiError **error);
