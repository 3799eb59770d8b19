/* Runs the steps of a ranking on this machine. */
#include "store/runner.h"

#include "base/pipeline.h"

enum {
    SENTENCES_PER_PARTITION = 1500, /* so that a partition's rows stay in the processor's cache */
    MEMORY_PER_PARTITION = 128 << 10,
    /* Three datasets are alive at a time. The rest is for the totals, the models and the threads.
     */
    DATASETS_IN_MEMORY = 16,
    BLOCK_BYTES_PER_JOB = 128 << 10,
};

LocalRunner local_runner_create(Database *database, const Resources *resources)
{
    uint64_t sentences = (uint64_t)database_integer(database, "SELECT sum(sentences) FROM blocks");
    uint64_t partitions =
        MIN(sentences / SENTENCES_PER_PARTITION, resources->memory / MEMORY_PER_PARTITION);
    return (LocalRunner){database, *resources, (uint32_t)partitions + 1};
}

void local_runner_free(LocalRunner *local)
{
    for (int i = 0; i < DATASET_COUNT; i++)
        g_clear_pointer(&local->datasets[i], shuffle_destroy);
}

typedef struct {
    GString *rows;
    GString *result;
} StepOutput;

typedef struct {
    uint32_t partition;
    GString *input;
    StepOutput own;
    StepOutput rider;
    uint64_t done; /* how far the step is when this job is finished */
    bool damaged;
} StepJob;

typedef struct {
    LocalRunner *local;
    const Step *step;
    const Rider *rider;
    Ranking *ranking;
    Arena *arenas; /* one for each thread */
    uint64_t total;
} StepRun;

static void free_job(void *pointer)
{
    StepJob *job = pointer;
    GString *buffers[] = {job->input, job->own.rows, job->own.result, job->rider.rows,
                          job->rider.result};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_string_free(buffers[i], TRUE);
    g_free(job);
}

static StepJob *create_job(void)
{
    StepJob *job = g_new(StepJob, 1);
    *job = (StepJob){0,
                     g_string_new(NULL),
                     {g_string_new(NULL), g_string_new(NULL)},
                     {g_string_new(NULL), g_string_new(NULL)}};
    return job;
}

static bool work(void *context, unsigned worker, void *pointer, JitaiError **error)
{
    const StepRun *run = context;
    StepJob *job = pointer;
    const Shuffle *input = run->local->datasets[run->step->input];
    if (input && !shuffle_load(input, job->partition, job->input, error))
        return false;
    const Rider *rider = run->rider;
    Task task = {run->ranking,
                 text_of_buffer(job->input),
                 &run->arenas[worker],
                 job->own.rows,
                 job->own.result,
                 rider ? rider->visit : NULL,
                 rider ? rider->open(rider->context) : NULL};
    job->damaged = !run->step->work(&task);
    if (rider)
        rider->close(task.rider_context, job->rider.rows, job->rider.result);
    arena_reset(task.arena);
    return true;
}

static bool add_rows(const LocalRunner *local, Dataset dataset, const GString *rows,
                     JitaiError **error)
{
    return dataset == DATASET_NONE ||
           shuffle_add(local->datasets[dataset], text_of_buffer(rows), error);
}

static bool finish(void *context, void *pointer, JitaiError **error)
{
    const StepRun *run = context;
    const StepJob *job = pointer;
    if (job->damaged) {
        database_fail_damaged(run->local->database);
        return database_check(run->local->database, error);
    }
    if (run->step->absorb)
        run->step->absorb(run->ranking, text_of_buffer(job->own.result));
    if (run->rider)
        run->rider->absorb(run->rider->context, text_of_buffer(job->rider.result));
    return add_rows(run->local, run->step->output, job->own.rows, error) &&
           (!run->rider || add_rows(run->local, run->rider->output, job->rider.rows, error)) &&
           observer_progress(run->local->resources.observer, run->step->stage, job->done,
                             run->total, error);
}

static bool submit_blocks(StepRun *run, Pipeline *pipeline, JitaiError **error)
{
    Database *database = run->local->database;
    run->total = (uint64_t)database_integer(database, "SELECT max(id) + 1 FROM documents");
    g_auto(Statement) select =
        statement_prepare(database, "SELECT first_document, documents, data FROM blocks");
    for (bool more = statement_step(&select); more;) {
        StepJob *job = create_job();
        for (; more && job->input->len < BLOCK_BYTES_PER_JOB; more = statement_step(&select)) {
            size_t begin = row_begin(job->input, (uint64_t)column_integer(&select, 0));
            text_append(job->input, column_text(&select, 2));
            row_end(job->input, begin);
            job->done = (uint64_t)(column_integer(&select, 0) + column_integer(&select, 1));
        }
        if (!pipeline_submit(pipeline, job, error))
            return false;
    }
    return database_check(database, error);
}

static bool submit_partitions(StepRun *run, Pipeline *pipeline, JitaiError **error)
{
    run->total = run->local->partition_count;
    for (uint32_t i = 0; i < run->total; i++) {
        StepJob *job = create_job();
        job->partition = i;
        job->done = i + 1;
        if (!pipeline_submit(pipeline, job, error))
            return false;
    }
    return true;
}

static void create_dataset(LocalRunner *local, Dataset dataset)
{
    if (dataset != DATASET_NONE)
        local->datasets[dataset] =
            shuffle_create(local->partition_count, local->resources.memory / DATASETS_IN_MEMORY,
                           local->resources.folder);
}

static bool run_step(void *context, const Step *step, Ranking *ranking, JitaiError **error)
{
    LocalRunner *local = context;
    const Rider *rider = step->input == DATASET_BLOCKS ? g_steal_pointer(&local->rider) : NULL;
    create_dataset(local, step->output);
    create_dataset(local, rider ? rider->output : DATASET_NONE);
    unsigned threads = pipeline_threads(local->resources.threads);
    StepRun run = {local, step, rider, ranking, g_new0(Arena, threads)};
    Pipeline *pipeline = pipeline_create(threads, (PipelineSteps){work, finish, free_job, &run});
    bool done = (step->input == DATASET_BLOCKS ? submit_blocks : submit_partitions)(&run, pipeline,
                                                                                    error) &&
                pipeline_drain(pipeline, error);
    pipeline_destroy(pipeline);
    for (unsigned i = 0; i < threads; i++)
        arena_free(&run.arenas[i]);
    g_free(run.arenas);
    if (!step->keeps_input)
        g_clear_pointer(&local->datasets[step->input], shuffle_destroy);
    return done;
}

Runner local_runner(LocalRunner *local)
{
    return (Runner){run_step, local, local->resources.observer};
}

bool local_runner_drain(LocalRunner *local, Dataset dataset, void (*take)(void *context, Text rows),
                        void *context, JitaiError **error)
{
    g_autoptr(Shuffle) shuffle = g_steal_pointer(&local->datasets[dataset]);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (uint32_t i = 0; i < local->partition_count; i++) {
        if (!shuffle_load(shuffle, i, g_string_truncate(rows, 0), error))
            return false;
        take(context, text_of_buffer(rows));
    }
    return true;
}
