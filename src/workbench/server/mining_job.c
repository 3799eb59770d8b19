/* Mining on a thread of its own, while the page asks how it is going. */
#include "workbench/server/mining_job.h"

#include "base/json.h"
#include "base/translate.h"
#include "store/lists.h"
#include "workbench/outline.h"

struct MiningJob {
    JitaiAnalyzer *analyzer;
    UploadedCorpus uploaded;
    char *path;
    JitaiRepeats repeats;
    GString *columns; /* the text for LIST_COLUMNS */
    Language language;
    GThread *thread;

    GMutex mutex; /* for the rest */
    bool running;
    bool cancelled;
    GString *stage;
    uint64_t done;
    uint64_t total;
    GPtrArray *notices;
    JitaiError *error;
};

static bool note_progress(void *user_data, const char *stage, uint64_t done, uint64_t total)
{
    MiningJob *job = user_data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    g_string_assign(job->stage, stage);
    job->done = done;
    job->total = total;
    return !job->cancelled;
}

static void note_notice(void *user_data, const char *message)
{
    MiningJob *job = user_data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    g_ptr_array_add(job->notices, g_strdup(message));
}

static bool replace_list(GString *list, void *columns, JitaiError **error G_GNUC_UNUSED)
{
    g_string_assign(list, ((const GString *)columns)->str);
    return true;
}

static void *mine(void *user_data)
{
    MiningJob *job = user_data;
    language_choose(job->language);
    JitaiObserver observer = {note_progress, note_notice, job};
    JitaiMineOptions options = jitai_mine_options_default();
    options.repeats = job->repeats;
    JitaiError *error = NULL;
    if ((g_file_test(job->path, G_FILE_TEST_EXISTS) ? jitai_add : jitai_mine)(
            job->analyzer, job->uploaded.corpus, job->path, &options, &observer, &error) &&
        job->columns->len)
        store_revise_list(job->path, LIST_COLUMNS, replace_list, job->columns, &error);
    uploaded_corpus_clear(&job->uploaded);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    job->error = error;
    job->running = false;
    return NULL;
}

static JitaiRepeats repeats_named(const char *name)
{
    return !g_strcmp0(name, "replace") ? JITAI_REPEATS_REPLACE
           : !g_strcmp0(name, "keep")  ? JITAI_REPEATS_KEEP
                                       : JITAI_REPEATS_AUTO;
}

MiningJob *mining_job_start(JitaiAnalyzer *analyzer, UploadedCorpus *uploaded, const char *path,
                            Parameters *parameters)
{
    MiningJob *job = g_new(MiningJob, 1);
    *job = (MiningJob){analyzer,
                       *uploaded,
                       g_strdup(path),
                       repeats_named(parameter(parameters, "repeats")),
                       g_string_new(NULL),
                       language_in_use(),
                       .running = true,
                       .stage = g_string_new("reading"),
                       .notices = g_ptr_array_new_with_free_func(g_free)};
    *uploaded = (UploadedCorpus){0};
    for (const char *const *use = (const char *[]){"outcome", "date", NULL}; *use; use++) {
        for (const char *const *name = parameter_list(parameters, *use); name && *name; name++)
            outline_choose(job->columns, *use, *name);
    }
    g_mutex_init(&job->mutex);
    job->thread = g_thread_new("mining", mine, job);
    return job;
}

bool mining_job_is_running(MiningJob *job)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    return job->running;
}

void mining_job_cancel(MiningJob *job)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    job->cancelled = true;
}

void mining_job_destroy(MiningJob *job)
{
    if (!job)
        return;
    mining_job_cancel(job);
    g_thread_join(job->thread);
    g_mutex_clear(&job->mutex);
    g_free(job->path);
    g_string_free(job->columns, TRUE);
    g_string_free(job->stage, TRUE);
    g_ptr_array_unref(job->notices);
    jitai_error_destroy(job->error);
    g_free(job);
}

void error_write(const JitaiError *error, GString *out)
{
    json_open_object(out, "error");
    json_boolean(out, "cancelled", error->kind == JITAI_ERROR_CANCELLED);
    json_text(out, "message", text_of(error->message));
    json_close_object(out);
}

void mining_job_write(MiningJob *job, GString *out)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    g_autofree char *base = g_filename_display_basename(job->path);
    json_boolean(out, "running", job->running);
    json_text(out, "stage", text_of_buffer(job->stage));
    json_integer(out, "done", (int64_t)job->done);
    json_integer(out, "total", (int64_t)job->total);
    json_open_list(out, "notices");
    for (guint i = 0; i < job->notices->len; i++)
        json_text(out, NULL, text_of(job->notices->pdata[i]));
    json_close_list(out);
    json_text(out, "base", text_of(base));
    if (job->error)
        error_write(job->error, out);
}
