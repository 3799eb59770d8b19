/* Prints every pair that the default method weighs in a knowledge base, for train.py: a line each
 * on standard output, and its features as floats in a file. Usage: describe_pairs KB FEATURES */
#include <stdio.h>

#include "mining/evidence/score.h"
#include "mining/typed.h"
#include "mining/walk.h"
#include "store/runner.h"
#include "store/store.h"

typedef struct {
    const Task *task;
    Describer describer;
} Lister;

static void describe_group(void *context, const Group *group, Arena *arena)
{
    Lister *lister = context;
    const Task *task = lister->task;
    Support support;
    if (!read_support(task->ranking, group, &lister->describer.seen, arena, &support))
        return;
    PairFeatures features = describe_pair(task->ranking, &support, &lister->describer);
    size_t begin = row_begin(task->rows, group->key);
    PLAIN_WRITE(task->rows, features);
    for (int side = 0; side < 2; side++) {
        phrase_print(&support.names[side], phrase_all_items(&support.names[side]), task->rows);
        g_string_append_c(task->rows, '\t');
    }
    g_string_append_printf(task->rows, "%u\t%.5f\n", support.original_count,
                           evidence_score(&support, &features));
    row_end(task->rows, begin);
}

static bool describe(const Task *task)
{
    Lister lister = {task, describer_create()};
    walk_groups(task, describe_group, &lister);
    describer_free(&lister.describer);
    return true;
}

static void print_rows(void *features, Text rows)
{
    for (Row row; row_next(&rows, &row);) {
        Text line = text_slice(row.payload, sizeof(PairFeatures), row.payload.size);
        if (!fwrite(row.payload.data, sizeof(PairFeatures), 1, features) ||
            !fwrite(line.data, line.size, 1, stdout))
            g_error("the output could not be written");
    }
}

static bool describe_base(Database *base, JitaiAnalyzer *analyzer, FILE *features,
                          JitaiError **error)
{
    static const Step step = {"describing pairs", DATASET_OCCURRENCES, DATASET_PAIRS, describe};
    g_auto(Arena) arena = {0};
    Settings settings = store_settings(base, &arena);
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(Lexicon) lexicon = read_lexicon(worker, &settings, NULL, error);
    if (!lexicon)
        return false;
    g_autoptr(Ranking) ranking = ranking_create(&settings, lexicon);
    Resources resources = {0, jitai_mine_options_default().memory, g_get_tmp_dir()};
    g_auto(LocalRunner) local = local_runner_create(base, &resources);
    Runner runner = local_runner(&local);
    return count_tellings(ranking, &runner, error) && runner_run(&runner, &step, ranking, error) &&
           local_runner_drain(&local, DATASET_PAIRS, print_rows, features, error);
}

int main(int count, char **arguments)
{
    FILE *features = count == 3 ? fopen(arguments[2], "wb") : NULL;
    if (!features) {
        g_printerr("Usage: describe_pairs KB FEATURES\n");
        return 2;
    }
    JitaiError *error = NULL;
    JitaiAnalyzer *analyzer = jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, &error);
    g_autoptr(Database) base = analyzer ? store_open(arguments[1], &error) : NULL;
    bool done = base && describe_base(base, analyzer, features, &error);
    if (!done)
        g_printerr("%s\n", error->message);
    jitai_error_destroy(error);
    jitai_analyzer_destroy(analyzer);
    return fclose(features) || !done;
}
