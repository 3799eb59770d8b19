/* What a cluster's executors do. jitai.h says what the keys of pieces mean. */
#pragma once

#include "cluster/plan.h"

bool executor_parse(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiPieceSink *sink,
                    JitaiError **error);

/* Takes one piece through the plan's step. */
bool executor_run(const Plan *plan, int64_t key, Text input, const JitaiPieceSink *sink,
                  JitaiError **error);
