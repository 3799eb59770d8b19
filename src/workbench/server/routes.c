/* What the page can ask of its server. */
#include "workbench/server/routes.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/translate.h"
#include "output/answer/formats.h"
#include "query/ask.h"
#include "workbench/outline.h"
#include "workbench/server/corrections.h"
#include "workbench/snapshot/snapshot.h"

enum {
    PREVIEWED_ROWS = 8,
    STATUS_OK = 200,
    STATUS_NOT_FOUND = 404,
    STATUS_FAILED = 422,
};

typedef struct {
    JitaiServer *server;
    HttpRequest *request;
    Parameters *parameters;
    JitaiKnowledge *knowledge; /* the one named "base", for the routes that need it */
    GString *out;
} RouteCall;

/* ---- Reading ---- */

static bool list_bases(RouteCall *call, JitaiError **error G_GNUC_UNUSED)
{
    const Shelf *shelf = &call->server->shelf;
    g_autoptr(GPtrArray) names = shelf_names(shelf);
    json_open_list(call->out, "bases");
    for (guint i = 0; i < names->len; i++)
        json_text(call->out, NULL, text_of(names->pdata[i]));
    json_close_list(call->out);
    json_boolean(call->out, "single", shelf->only);
    json_integer(call->out, "upload_megabytes", LIMIT_UPLOAD_MEGABYTES);
    json_boolean(call->out, "mining",
                 call->server->job && mining_job_is_running(call->server->job));
    return true;
}

/* It changes whenever any answer may have. */
static bool tell_revision(RouteCall *call, JitaiError **error G_GNUC_UNUSED)
{
    const struct stat *file = &call->server->shelf.file;
    uint64_t revision = hash_join(hash_join(file->st_ino, (uint64_t)file->st_mtim.tv_nsec),
                                  hash_text(call->knowledge->settings.lists[LIST_CODEBOOK]));
    json_integer(call->out, "revision", (int64_t)(revision >> 12));
    return true;
}

static bool describe_base(RouteCall *call, JitaiError **error)
{
    Shelf *shelf = &call->server->shelf;
    if (!shelf->outline->len) {
        knowledge_begin(call->knowledge);
        outline_write(call->knowledge, shelf->outline);
        if (!knowledge_end(call->knowledge, error)) {
            g_string_truncate(shelf->outline, 0);
            return false;
        }
    }
    g_autofree char *title = outline_title(shelf->path);
    text_append(call->out, text_of_buffer(shelf->outline));
    json_text(call->out, "title", text_of(title));
    corrections_write(call->knowledge->settings.lists[LIST_CODEBOOK], call->out);
    return tell_revision(call, error);
}

/* An address names a pair by its two events, since its rank changes with the data. */
static bool find_pair(RouteCall *call, JitaiError **error)
{
    const char *const *events = parameter_list(call->parameters, "pair");
    if (!events)
        return true;
    knowledge_begin(call->knowledge);
    Statement *select = knowledge_statement(
        call->knowledge, "SELECT rank FROM pair_list WHERE first = ? AND second = ? ORDER BY rank");
    bool found = RUN(select, STRING(text_of(events[0])), STRING(text_of(events[1])));
    parameters_add(call->parameters, "row", found ? column_text(select, 0).data : "4294967295");
    return knowledge_end(call->knowledge, error);
}

static bool answer_question(RouteCall *call, JitaiError **error)
{
    const char *format = parameter(call->parameters, "format");
    JitaiQuestion question;
    JitaiSink sink = sink_into(call->out);
    return find_pair(call, error) && parameters_question(call->parameters, &question, error) &&
           jitai_ask(call->knowledge, NULL, &question, &(JitaiLayout){format ? format : "json"},
                     &sink, NULL, error);
}

static bool send_codebook(RouteCall *call, JitaiError **error G_GNUC_UNUSED)
{
    text_append(call->out, call->knowledge->settings.lists[LIST_CODEBOOK]);
    return true;
}

static bool send_snapshot(RouteCall *call, JitaiError **error)
{
    Parameters *given = call->parameters;
    JitaiReportOptions options = jitai_report_options_default();
    options.title = parameter(given, "title");
    options.where = parameter_list(given, "where");
    options.by = parameter_list(given, "by");
    options.date_column = parameter(given, "date_column");
    options.events = parameter_list(given, "event");
    options.outcome = parameter_list(given, "outcome");
    options.evidence = parameter(given, "no_evidence") ? 0 : options.evidence;
    options.keep_names = parameter(given, "keep_names");
    SnapshotCounts counts;
    return snapshot_write(call->knowledge, &options, NULL, call->out, &counts, error);
}

/* ---- Correcting ---- */

static bool edit(RouteCall *call, JitaiError **error)
{
    return corrections_add(call->server->shelf.path, call->parameters, call->out, error);
}

static bool undo(RouteCall *call, JitaiError **error)
{
    return corrections_undo(call->server->shelf.path, call->parameters, error);
}

/* ---- Taking files in ---- */

static bool upload(RouteCall *call, JitaiError **error G_GNUC_UNUSED)
{
    json_integer(call->out, "file",
                 uploads_add(&call->server->uploads, call->request->file,
                             parameter(call->parameters, "name")));
    call->request->file = -1;
    return true;
}

static bool discard(RouteCall *call, JitaiError **error G_GNUC_UNUSED)
{
    uploads_discard(&call->server->uploads, call->parameters);
    return true;
}

static bool preview(RouteCall *call, JitaiError **error)
{
    g_auto(UploadedCorpus) uploaded = {0};
    if (!uploaded_corpus_open(&uploaded, &call->server->uploads, call->parameters, error))
        return false;
    g_autoptr(JitaiAnswer) answer = jitai_corpus_preview(uploaded.corpus, PREVIEWED_ROWS, error);
    JitaiSink sink = sink_into(call->out);
    return answer && answer_write(answer, &(JitaiLayout){"json"}, &sink, NULL, error);
}

static bool start_mining(RouteCall *call, JitaiError **error)
{
    JitaiServer *server = call->server;
    if (server->job && mining_job_is_running(server->job))
        return FAIL(error, JITAI_ERROR_STORE, "other files are being read. Wait for them to end.");
    g_auto(UploadedCorpus) uploaded = {0};
    if (!uploaded_corpus_open(&uploaded, &server->uploads, call->parameters, error))
        return false;
    const char *base = parameter(call->parameters, "base");
    g_autofree char *path = base ? shelf_path(&server->shelf, base, error)
                                 : shelf_new_path(&server->shelf, uploaded.first_name);
    if (!path)
        return false;
    mining_job_destroy(server->job);
    server->job = mining_job_start(server->shelf.analyzer, &uploaded, path, call->parameters);
    return true;
}

static bool tell_progress(RouteCall *call, JitaiError **error)
{
    if (!call->server->job)
        return FAIL(error, JITAI_ERROR_USAGE, "nothing is being mined.");
    if (parameter(call->parameters, "cancel"))
        mining_job_cancel(call->server->job);
    mining_job_write(call->server->job, call->out);
    return true;
}

typedef struct {
    const char *name;
    bool (*run)(RouteCall *call, JitaiError **error);
    bool needs_base;
    bool is_whole; /* it writes a whole file, and not the members of an object */
} Route;

static const Route routes[] = {
    {"bases", list_bases},
    {"revision", tell_revision, .needs_base = true},
    {"outline", describe_base, .needs_base = true},
    {"ask", answer_question, .needs_base = true, .is_whole = true},
    {"codebook", send_codebook, .needs_base = true, .is_whole = true},
    {"snapshot", send_snapshot, .needs_base = true, .is_whole = true},
    {"edit", edit, .needs_base = true},
    {"undo", undo, .needs_base = true},
    {"upload", upload},
    {"discard", discard},
    {"preview", preview, .is_whole = true},
    {"mine", start_mining},
    {"progress", tell_progress},
};

static bool run_route(const Route *route, RouteCall *call, JitaiError **error)
{
    if (route->needs_base &&
        !(call->knowledge = shelf_open(&call->server->shelf, parameter(call->parameters, "base"),
                                       call->server->observer, error)))
        return false;
    if (route->is_whole)
        return route->run(call, error);
    json_open_object(call->out, NULL);
    bool done = route->run(call, error);
    json_close_object(call->out);
    return done;
}

unsigned route_request(void *server, HttpRequest *request, GString *out)
{
    const Route *route = routes;
    while (!g_str_equal(route->name, request->route)) {
        if (++route == routes + G_N_ELEMENTS(routes))
            return STATUS_NOT_FOUND;
    }
    JitaiError *error = NULL;
    Language own = language_in_use();
    language_choose(language_named(parameter(&request->parameters, "language")));
    bool done =
        run_route(route, &(RouteCall){server, request, &request->parameters, .out = out}, &error);
    language_choose(own);
    if (done)
        return STATUS_OK;
    json_open_object(g_string_truncate(out, 0), NULL);
    error_write(error, out);
    json_close_object(out);
    jitai_error_destroy(error);
    return STATUS_FAILED;
}
