/* The public functions that train and measure the parser. */
#include "analysis/analyzer.h"
#include "input/bytes/file.h"
#include "syntax/training/train.h"

bool jitai_train_parser(const char *const *treebanks, const char *path,
                        const JitaiTrainParserOptions *options, const JitaiObserver *observer,
                        JitaiError **error)
{
    JitaiTrainParserOptions chosen = options ? *options : (JitaiTrainParserOptions){0};
    return files_spare(treebanks, path, error) &&
           files_spare(chosen.rough_treebanks, path, error) &&
           train_parser(treebanks, path, &chosen, observer, error);
}

bool jitai_evaluate_parser(JitaiAnalyzer *analyzer, const char *const *treebanks,
                           JitaiParserScores *scores, const JitaiObserver *observer,
                           JitaiError **error)
{
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    return evaluate_parser(worker->parser, treebanks, scores, observer, error);
}
