/* The public functions that make and grow a knowledge base. */
#include "api/build.h"
#include "api/options.h"

static bool conclude_and_finish(Build *build, JitaiError **error)
{
    bool grew;
    return intake_conclude(build->intake, &grew, error) && build_finish(build, error);
}

bool jitai_mine(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const char *path,
                const JitaiMineOptions *options, const JitaiObserver *observer, JitaiError **error)
{
    if (!corpus_spare(corpus, path, error))
        return false;
    g_autoptr(Build) build =
        build_begin(analyzer, path, draft_kind(options), options, observer, error);
    return build && build_settle(build, NULL, error) && build_use_analyzer(build, error) &&
           build_take_corpus(build, corpus, error) && conclude_and_finish(build, error);
}

bool jitai_add(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const char *path,
               const JitaiMineOptions *options, const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(Build) build = build_begin(analyzer, path, DRAFT_REVISE, options, observer, error);
    bool grew;
    if (!build || !build_use_analyzer(build, error) || !build_take_base(build, path, error) ||
        !build_take_corpus(build, corpus, error) || !intake_conclude(build->intake, &grew, error))
        return false;
    if (grew || build->upgraded || options_change_ranking(options))
        return build_finish(build, error);
    observer_notice(observer, "%s: nothing new to add, so it is unchanged.", path);
    return true;
}

static bool is_among(const char *path, const char *const *paths)
{
    struct stat file, other;
    for (bool exists = !stat(path, &file); exists && *paths; paths++) {
        if (!stat(*paths, &other) && other.st_dev == file.st_dev && other.st_ino == file.st_ino)
            return true;
    }
    return false;
}

bool jitai_merge(JitaiAnalyzer *analyzer, const char *const *sources, const char *path,
                 const JitaiMineOptions *options, const JitaiObserver *observer, JitaiError **error)
{
    if (!sources[0])
        return FAIL(error, JITAI_ERROR_USAGE, "name the knowledge bases to merge.");
    DraftKind kind = options->force && is_among(path, sources) ? DRAFT_REVISE : draft_kind(options);
    g_autoptr(Build) build = build_begin(analyzer, path, kind, options, observer, error);
    for (; build && *sources; sources++) {
        draft_restrict(build->draft, *sources);
        if (!build_take_base(build, *sources, error))
            return false;
    }
    return build && conclude_and_finish(build, error);
}

bool jitai_rank(JitaiAnalyzer *analyzer, const char *path, const JitaiMineOptions *options,
                const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(Build) build = build_begin(analyzer, path, DRAFT_REVISE, options, observer, error);
    return build && build_take_base(build, path, error) && conclude_and_finish(build, error);
}
