/* A way of ranking pairs: the paper's, in paper/, or the default, in evidence/. */
#pragma once

#include "mining/ranking.h"

typedef struct {
    /* Runs the steps, which leave DATASET_PAIRS. */
    bool (*rank)(Ranking *ranking, const Runner *runner, JitaiError **error);
    uint64_t (*most_pairs)(const Ranking *ranking); /* that a knowledge base keeps */
    const Step *const *steps;                       /* all that it may run, and then NULL */
} Method;

extern const Method paper_method;
extern const Method evidence_method;

static inline const Method *method_of(const Settings *settings)
{
    return settings->method == JITAI_METHOD_EVIDENCE ? &evidence_method : &paper_method;
}
