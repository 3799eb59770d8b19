/* Everything besides the records that decides a ranking. A knowledge base keeps it. */
#pragma once

#include "jitai.h"
#include "mining/phrase.h"

/* The user's lists, each kept as the text of its file. */
typedef enum {
    LIST_SEEDS,
    LIST_SYNONYMS,
    LIST_IGNORE,
    LIST_CODEBOOK,
    LIST_COLUMNS, /* those chosen in the workbench: "outcome 満足度", "date 回答日" */
    LIST_COUNT,
} UserList;

typedef struct {
    JitaiMethod method;
    uint32_t iterations;
    uint32_t pairs_per_iteration;
    uint32_t max_distance;
    Text lists[LIST_COUNT];
} Settings;

static inline NounStyle settings_style(const Settings *settings)
{
    return settings->method == JITAI_METHOD_EVIDENCE ? NOUNS_GENERAL : NOUNS_AS_WRITTEN;
}

const char *method_name(JitaiMethod method);

/* JITAI_METHOD_UNSET if there is no such method. */
JitaiMethod method_named(Text name);
