/* The making of one knowledge base, which mine, add, merge and rank all go through: take in
 * records, rank them, and put the file in place. */
#pragma once

#include "analysis/batches.h"
#include "mining/lexicon.h"
#include "mining/settings.h"
#include "store/file/draft.h"
#include "store/index.h"
#include "store/intake.h"

typedef struct {
    JitaiAnalyzer *analyzer;
    const JitaiMineOptions *options;
    Resources resources;
    Arena arena;
    DraftFile *draft;
    Intake *intake;
    Settings settings;
    Lexicon *lexicon;
    OwnModels models;
    bool lacked_models; /* some documents were analysed without them */
    bool upgraded;      /* some were analysed again */
    const char *origin; /* where the first records came from; NULL before that */
} Build;

static inline DraftKind draft_kind(const JitaiMineOptions *options)
{
    return options->force ? DRAFT_REPLACE : DRAFT_NEW;
}

Build *build_begin(JitaiAnalyzer *analyzer, const char *path, DraftKind kind,
                   const JitaiMineOptions *options, const JitaiObserver *observer,
                   JitaiError **error);
void build_destroy(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_destroy)

/* Decides the settings from the options and `inherited`, which may be NULL, and reads the lists. */
bool build_settle(Build *build, const Settings *inherited, JitaiError **error);

/* Call it first if the analyzer is to read a corpus: every base must then have its models. */
bool build_use_analyzer(Build *build, JitaiError **error);

bool build_take_corpus(Build *build, JitaiCorpus *corpus, JitaiError **error);

/* Takes in a base's records, and analyses them again if another version made them. The first base
 * settles the settings; a later one must agree. */
bool build_take_base(Build *build, const char *path, JitaiError **error);

/* Takes in and commits the pairs of a cluster's base that another version made. */
bool build_carry_top_pairs(Build *build, const char *path, JitaiError **error);

/* Ranks the records and commits, once the intake is concluded. */
bool build_finish(Build *build, JitaiError **error);

/* Commits a base whose pairs are written. */
bool build_commit(Build *build, JitaiError **error);
