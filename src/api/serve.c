/* The public functions of the workbench's server. */
#include "workbench/server/routes.h"

enum {
    USUAL_PORT = 8717, /* the same each time, so that bookmarks keep working */
};

/* A base that can't be opened should be heard of at once, and an old one takes time. */
static bool open_named_base(Shelf *shelf, const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(GPtrArray) names = shelf->only ? shelf_names(shelf) : NULL;
    return !names || !names->len || shelf_open(shelf, names->pdata[0], observer, error);
}

static bool listen_on(JitaiServer *server, int port, JitaiError **error)
{
    if (port > UINT16_MAX)
        return FAIL(error, JITAI_ERROR_USAGE, "--port can be %d at most.", UINT16_MAX);
    if (port < 0)
        server->http = http_listen(USUAL_PORT, route_request, server, NULL);
    if (!server->http)
        server->http = http_listen((uint16_t)MAX(port, 0), route_request, server, error);
    return server->http;
}

JitaiServer *jitai_server_create(JitaiAnalyzer *analyzer, const char *path, int port,
                                 const JitaiObserver *observer, JitaiError **error)
{
    JitaiServer *server = g_new0(JitaiServer, 1);
    server->shelf = shelf_create(path, analyzer);
    if (!listen_on(server, port, error) || !open_named_base(&server->shelf, observer, error))
        g_clear_pointer(&server, jitai_server_destroy);
    return server;
}

void jitai_server_destroy(JitaiServer *server)
{
    if (!server)
        return;
    http_close(server->http);
    mining_job_destroy(server->job);
    uploads_clear(&server->uploads);
    shelf_clear(&server->shelf);
    g_free(server);
}

const char *jitai_server_address(const JitaiServer *server)
{
    return http_address(server->http);
}

void jitai_server_run(JitaiServer *server, const JitaiObserver *observer)
{
    server->observer = observer;
    while (observer_progress(observer, "serving", 0, 0, NULL))
        http_serve(server->http);
}
