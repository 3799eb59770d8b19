/* The making of one knowledge base, which mine, add, merge and rank all go through: take in
 * records, rank them, and put the file in place. */
#pragma once

#include "analysis/batches.h"
#include "mining/lexicon.h"
#include "mining/settings.h"
#include "store/draft.h"
#include "store/index.h"
#include "store/intake.h"

typedef struct {
    JitaiAnalyzer *analyzer;
    const JitaiMineOptions *options;
    Resources resources;
    Arena arena;
    Draft *draft;
    Intake *intake;
    Settings settings;
    Lexicon *lexicon;
    Text models[MODEL_COUNT]; /* checksums; empty until the first records come */
    const char *origin;       /* where those came from, for messages */
} Build;

Build *build_begin(JitaiAnalyzer *analyzer, const char *path, bool replace,
                   const JitaiMineOptions *options, const JitaiObserver *observer,
                   JitaiError **error);
void build_destroy(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_destroy)

/* Decides the settings from the options and `inherited`, which may be NULL, and reads the lists. */
bool build_settle(Build *build, const Settings *inherited, JitaiError **error);

/* Fails unless the records so far were analysed by the analyzer's models. */
bool build_use_analyzer(Build *build, JitaiError **error);

bool build_take_corpus(Build *build, JitaiCorpus *corpus, JitaiError **error);

/* Takes in a base's records. The first base settles the settings; a later one must agree. */
bool build_take_base(Build *build, const char *path, JitaiError **error);

/* Ranks the records and commits. */
bool build_finish(Build *build, JitaiError **error);

/* Commits a base whose pairs are written. */
bool build_commit(Build *build, JitaiError **error);
