/* The public functions that a cluster's driver and executors call. */
#include "api/build.h"
#include "cluster/driver.h"
#include "cluster/executor.h"
#include "mining/typed.h"

bool jitai_cluster_parse(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiPieceSink *sink,
                         JitaiError **error)
{
    return executor_parse(analyzer, corpus, sink, error);
}

struct JitaiTask {
    Arena arena;
    Plan plan;
    Lexicon *lexicon;
};

void jitai_task_destroy(JitaiTask *task)
{
    if (!task)
        return;
    ranking_destroy(task->plan.ranking);
    lexicon_destroy(task->lexicon);
    arena_free(&task->arena);
    g_free(task);
}

JitaiTask *jitai_task_create(JitaiAnalyzer *analyzer, const char *plan, size_t size,
                             JitaiError **error)
{
    JitaiTask *task = g_new0(JitaiTask, 1);
    if (plan_read((Text){plan, size}, &task->arena, &task->plan)) {
        const Settings *settings = &task->plan.ranking->settings;
        g_autoptr(Worker) worker = worker_acquire(analyzer);
        task->plan.ranking->lexicon = task->lexicon = read_lexicon(worker, settings, NULL, error);
    } else {
        error_set(error, JITAI_ERROR_USAGE, NULL, 0,
                  "the driver has another version of jitai than this machine's %s.", JITAI_VERSION);
    }
    if (!task->lexicon)
        g_clear_pointer(&task, jitai_task_destroy);
    return task;
}

bool jitai_task_run(JitaiTask *task, int64_t key, const char *data, size_t size,
                    const JitaiPieceSink *sink, JitaiError **error)
{
    return executor_run(&task->plan, key, (Text){data, size}, sink, error);
}

bool jitai_cluster_mine(JitaiAnalyzer *analyzer, const JitaiCluster *cluster, const char *path,
                        const JitaiMineOptions *options, const JitaiObserver *observer,
                        JitaiError **error)
{
    if (!cluster->piece_count)
        return FAIL(error, JITAI_ERROR_USAGE, "a dataset needs at least one piece.");
    g_autoptr(Build) build =
        build_begin(analyzer, path, draft_kind(options), options, observer, error);
    if (!build || !build_settle(build, NULL, error) || !build_use_analyzer(build, error))
        return false;
    g_autoptr(Ranking) ranking = ranking_create(&build->settings, build->lexicon);
    return driver_rank(cluster, build->draft->database, ranking, observer, error) &&
           build_commit(build, error);
}
