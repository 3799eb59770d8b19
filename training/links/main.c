/* Trains a link model, or prints the links that one finds. train.py runs it.
 *
 *   train_links fit EXAMPLES MODEL SEED [TEACHER...]
 *   train_links apply MODEL DOCUMENTS.jsonl */
#include <stdio.h>

#include "learn.h"
#include "teachers.h"

enum {
    EPOCHS = 8,
    BATCH_LESSONS = 16,
    TABLE_HASTE = 3, /* beside the parser's rate, since there are fewer lessons */
};

/* The lessons of one epoch in a random order, each as often as its share says. */
static void deal(GPtrArray *deck, GArray *lessons, Optimizer *optimizer)
{
    g_ptr_array_set_size(deck, 0);
    for (guint i = 0; i < lessons->len; i++) {
        Lesson *lesson = &g_array_index(lessons, Lesson, i);
        for (int times = (int)(lesson->share + optimizer_draw(optimizer)); times > 0; times--) {
            guint place = (guint)((double)optimizer_draw(optimizer) * (deck->len + 1));
            g_ptr_array_add(deck, lesson);
            deck->pdata[deck->len - 1] = deck->pdata[place];
            deck->pdata[place] = lesson;
        }
    }
}

static void run_epochs(LinkLearner *learner, GArray *lessons)
{
    g_autoptr(GPtrArray) deck = g_ptr_array_new();
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        deal(deck, lessons, learner->optimizer);
        for (guint i = 0; i < deck->len; i++) {
            learn_lesson(learner, deck->pdata[i]);
            float progress = ((float)epoch + (float)i / (float)deck->len) / EPOCHS;
            if ((i + 1) % BATCH_LESSONS == 0)
                optimizer_step(learner->optimizer, MIN(progress * 30, 1 - progress));
        }
    }
}

static bool teach(GArray *lessons, char *const *paths, Arena *arena, JitaiError **error)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)link_model_close);
    g_autoptr(GPtrArray) teachers = g_ptr_array_new_with_free_func((GDestroyNotify)scorer_destroy);
    for (; *paths; paths++) {
        LinkModel *model = link_model_open(*paths, error);
        if (!model)
            return false;
        g_ptr_array_add(models, model);
        g_ptr_array_add(teachers, scorer_create(model));
    }
    for (guint i = 0; teachers->len && i < lessons->len; i++) {
        if (!g_array_index(lessons, Lesson, i).labelled)
            teach_lesson(teachers, &g_array_index(lessons, Lesson, i), arena);
    }
    return true;
}

static bool fit(JitaiAnalyzer *analyzer, char *const *arguments, JitaiError **error)
{
    const char *examples = arguments[0];
    const char *path = arguments[1];
    uint64_t seed = g_ascii_strtoull(arguments[2], NULL, 10);
    char *const *teachers = arguments + 3;
    g_auto(Arena) arena = {0};
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(GArray) lessons = lessons_read(examples, worker, &arena, error);
    if (!lessons || !teach(lessons, teachers, &arena, error))
        return false;
    LinkModel *model = analyzer->links;
    LinkLearner learner = {model};
    choose_cues(&learner, lessons, &arena);
    link_model_lay_out(model);
    g_autoptr(Optimizer) optimizer = optimizer_create(model->matrices, LINK_MATRIX_COUNT, seed);
    for (int i = 0; i < LINK_MATRIX_COUNT; i++) {
        if (model->matrices[i].kind == MATRIX_TABLE)
            optimizer->slopes[i].gait.rate *= TABLE_HASTE;
    }
    g_autoptr(LinkScorer) scorer = scorer_create(model);
    learner.optimizer = optimizer;
    learner.scorer = scorer;
    run_epochs(&learner, lessons);
    arena_free(&learner.arena);
    return link_model_save(model, path, error);
}

static bool print(void *file, const char *data, size_t size)
{
    return fwrite(data, 1, size, file) == size;
}

static bool apply(JitaiAnalyzer *analyzer, const char *documents, JitaiError **error)
{
    JitaiCorpusOptions options = {.columns = (const char *[]){"text", NULL}, .id_column = "id"};
    JitaiCorpus *corpus = jitai_corpus_create(&options, error);
    bool done = corpus && jitai_corpus_add_path(corpus, documents, error) &&
                jitai_links(analyzer, corpus, 1, &(JitaiLayout){"jsonl"},
                            &(JitaiSink){print, stdout}, NULL, error);
    jitai_corpus_destroy(corpus);
    return done;
}

int main(int count, char **arguments)
{
    bool fits = count > 4 && !strcmp(arguments[1], "fit");
    if (!fits && (count != 4 || strcmp(arguments[1], "apply") != 0)) {
        fputs("Usage: train_links fit EXAMPLES MODEL SEED [TEACHER...] | apply MODEL DOCUMENTS\n",
              stderr);
        return 2;
    }
    JitaiError *error = NULL;
    LinkModel *model = fits ? g_new0(LinkModel, 1) : link_model_open(arguments[2], &error);
    JitaiAnalyzer *analyzer =
        model ? analyzer_create(&(JitaiAnalyzerOptions){0}, model, &error) : NULL;
    bool done = analyzer && (fits ? fit(analyzer, arguments + 2, &error)
                                  : apply(analyzer, arguments[3], &error));
    if (error)
        fprintf(stderr, "train_links: %s\n", error->message);
    jitai_error_destroy(error);
    jitai_analyzer_destroy(analyzer);
    return !done;
}
