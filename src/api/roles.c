/* jitai_train_roles and jitai_evaluate_roles: take files of examples through the analyzer. */
#include "analysis/analyzer.h"

#include <inttypes.h>

#include "input/bytes/stream.h"
#include "output/answer/formats.h"
#include "output/role_scores.h"
#include "roles/trainer.h"

typedef struct {
    Worker *worker;
    const char *encoding;
    const JitaiObserver *observer;
    RoleTrainer *trainer; /* one of these two takes the examples */
    RoleEvaluation *evaluation;
} LabelReading;

/* A line that can't be read or analysed is reported, and is no failure. */
static bool take_line(const LabelReading *reading, const Stream *stream, Text line,
                      JitaiError **error)
{
    g_auto(Arena) arena = {0};
    AnalyzedExample analyzed = {.path = stream_name(stream), .line = stream_line(stream)};
    JitaiError *cause = NULL;
    if (example_read(line, &arena, &analyzed.example, &cause) && analyzed.example.label_count)
        worker_analyze(reading->worker, analyzed.example.text, NULL,
                       reading->trainer ? DEPTH_EVENTS : DEPTH_ROLES, &analyzed.sentence,
                       &analyzed.events, &cause);
    if (cause) {
        observer_notice(reading->observer, "%s:%" PRIu64 ": the line is skipped: %s", analyzed.path,
                        analyzed.line, cause->message);
        jitai_error_destroy(cause);
        return true;
    }
    if (reading->trainer)
        return role_trainer_add(reading->trainer, &analyzed, reading->observer, error);
    role_evaluation_add(reading->evaluation, &analyzed, reading->worker->labeller);
    return true;
}

static bool read_file(const LabelReading *reading, const char *path, JitaiError **error)
{
    g_autoptr(Stream) stream = stream_open(path, reading->encoding, error);
    if (!stream)
        return false;
    Text line;
    ReadStatus status;
    while ((status = stream_read_line(stream, &line, error)) == READ_OK) {
        if (!take_line(reading, stream, line, error) ||
            !observer_progress(reading->observer, "reading", stream_line(stream), 0, error))
            return false;
    }
    return status == READ_END;
}

static bool read_files(const LabelReading *reading, const char *const *paths, JitaiError **error)
{
    for (; *paths; paths++) {
        if (!read_file(reading, *paths, error))
            return false;
    }
    return true;
}

static bool find_method(const char *name, TrainingMethod *method, JitaiError **error)
{
    static const char *const names[] = {
        [TRAIN_EXTEND] = "extend",
        [TRAIN_LINEAR] = "linear",
        [TRAIN_TWO_FORK] = "two-fork",
        [TRAIN_PARTICLE] = "particle",
    };
    for (*method = 0; *method < G_N_ELEMENTS(names); ++*method) {
        if (!name || !g_ascii_strcasecmp(name, names[*method]))
            return true;
    }
    return FAIL(error, JITAI_ERROR_USAGE,
                "no method \"%s\"; the methods are extend, linear, two-fork, particle.", name);
}

bool jitai_train_roles(JitaiAnalyzer *analyzer, const char *const *examples, const char *path,
                       const JitaiTrainRolesOptions *options, const JitaiObserver *observer,
                       JitaiError **error)
{
    TrainingMethod method;
    if (!find_method(options->method, &method, error) || !files_spare(examples, path, error))
        return false;
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(RoleTrainer) trainer = role_trainer_create(method, analyzer->roles, error);
    LabelReading reading = {worker, options->encoding, observer, .trainer = trainer};
    return trainer && read_files(&reading, examples, error) &&
           role_trainer_save(trainer, path, observer, error);
}

bool jitai_evaluate_roles(JitaiAnalyzer *analyzer, const char *const *examples,
                          const JitaiEvaluateRolesOptions *options, const JitaiSink *sink,
                          const JitaiObserver *observer, JitaiError **error)
{
    if (!answer_format_named(options->format, 0, error))
        return false;
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(RoleEvaluation) evaluation = role_evaluation_create();
    LabelReading reading = {worker, options->encoding, observer, .evaluation = evaluation};
    if (!read_files(&reading, examples, error))
        return false;
    RoleScores scores = role_evaluation_scores(evaluation);
    if (!scores.labels)
        return FAIL(error, JITAI_ERROR_INPUT,
                    "there is no example to measure with. Write one a line, as in %s.",
                    EXAMPLE_LINE);
    g_autoptr(JitaiAnswer) answer = role_scores_answer(&scores);
    return answer_write(answer, &(JitaiLayout){options->format}, sink, observer, error);
}
