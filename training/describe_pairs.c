/* Prints every candidate pair that the evidence method weighs in a knowledge base, for
 * train_ranker.py: a line each on standard output, and its features as floats in a file.
 * Usage: describe_pairs KB FEATURES */
#include <stdio.h>

#include "mining/evidence.h"
#include "mining/totals.h"
#include "mining/typed.h"
#include "mining/walk.h"
#include "store/runner.h"
#include "store/store.h"

typedef struct {
    const Task *task;
    Weigher weigher;
} Describer;

static void describe_group(void *context, const Group *group, Arena *arena)
{
    Describer *describer = context;
    Weigher *weigher = &describer->weigher;
    GString *out = describer->task->rows;
    uint32_t count;
    const Weighed *weighed = weigh_group(weigher, group, arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Weighed *at = &weighed[i];
        Features features;
        describe_candidate(weigher->ranking, at->candidate, at->support, weigher->bare,
                           &weigher->seen, &features);
        size_t begin = row_begin(out, group->key);
        PLAIN_WRITE(out, features);
        for (int side = 0; side < 2; side++) {
            int stored = side != at->support.backward;
            Phrase phrase =
                commonest_spelling(weigher->ranking, &candidate_side(at->candidate, stored)->phrase,
                                   at->candidate->subsets[stored]);
            phrase_print(&phrase, phrase_all_items(&phrase), out);
            g_string_append_c(out, '\t');
        }
        g_string_append_printf(out, "%u\t%.5f\t%d\t%" G_GINT64_MODIFIER "x\n", at->support.count,
                               at->score, at->chosen, group->key);
        row_end(out, begin);
    }
}

static bool describe(const Task *task)
{
    Describer describer = {task, weigher_create(task->ranking)};
    walk_groups(task, describe_group, &describer);
    weigher_free(&describer.weigher);
    return true;
}

static void print_rows(void *features, Text rows)
{
    for (Row row; row_next(&rows, &row);) {
        Text line = text_slice(row.payload, sizeof(Features), row.payload.size);
        if (!fwrite(row.payload.data, sizeof(Features), 1, features) ||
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
    return ranking_count(ranking, &runner, error) && runner.run(&local, &step, ranking, error) &&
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
