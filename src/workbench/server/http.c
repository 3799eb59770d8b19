/* HTTP by libmicrohttpd, which is loaded only here: with its TLS it would slow every start. */
#include "workbench/server/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <unistd.h>

#include "input/bytes/late_library.h"
#include "input/bytes/temporary.h"
#include "workbench/page.h"
#include "workbench/server/guard.h"

// clang-format off
#define HTTP_FUNCTIONS(F) \
    F(MHD_start_daemon) F(MHD_stop_daemon) F(MHD_run_wait) F(MHD_lookup_connection_value) \
    F(MHD_create_response_from_buffer) F(MHD_add_response_header) F(MHD_queue_response) \
    F(MHD_destroy_response)
// clang-format on

enum {
    LIMIT_FORM_BYTES = 4 << 20,
    MOMENT_MS = 200,
    MOST_CONNECTIONS = 200,
    IDLE_SECONDS = 600,
};

static const char API[] = "/api/";

struct HttpServer {
    struct {
        HTTP_FUNCTIONS(LATE_MEMBER)
    } library;
    struct MHD_Daemon *daemon;
    char key[KEY_DIGITS + 1];
    char *address;
    GString *page;
    HttpHandler *handler;
    void *user_data;
};

/* A request whose content is still coming. */
typedef struct {
    HttpRequest request;
    GString *form;
    bool spoiled; /* an upload found no room */
} Arrival;

typedef struct {
    HttpServer *server;
    struct MHD_Connection *connection;
} Exchange;

static const char *look_up(Exchange exchange, enum MHD_ValueKind kind, const char *name)
{
    return exchange.server->library.MHD_lookup_connection_value(exchange.connection, kind, name);
}

static enum MHD_Result respond(Exchange exchange, unsigned status, const char *type, Text content)
{
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    };
    const HttpServer *server = exchange.server;
    struct MHD_Response *response = server->library.MHD_create_response_from_buffer(
        content.size, (void *)content.data, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        server->library.MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued =
        server->library.MHD_queue_response(exchange.connection, status, response);
    server->library.MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result refuse(Exchange exchange, unsigned status, const char *reason)
{
    return respond(exchange, status, "text/plain; charset=utf-8", text_of(reason));
}

/* The page holds nothing of the user's. Without the key it says how to get in, or uses the key that
 * this browser was given since, so that bookmarks outlast a restart. */
static enum MHD_Result send_page(Exchange exchange)
{
    bool admitted =
        key_matches(exchange.server->key, look_up(exchange, MHD_GET_ARGUMENT_KIND, "key"));
    return respond(exchange, admitted ? MHD_HTTP_OK : MHD_HTTP_FORBIDDEN,
                   "text/html; charset=utf-8", text_of_buffer(exchange.server->page));
}

static enum MHD_Result begin_call(Exchange exchange, const char *route, Arrival **arrival)
{
    bool uploads = g_str_equal(route, "upload");
    const char *length = look_up(exchange, MHD_HEADER_KIND, "Content-Length");
    if (!length || look_up(exchange, MHD_HEADER_KIND, "Transfer-Encoding"))
        return refuse(exchange, MHD_HTTP_LENGTH_REQUIRED, "State the length of the content.");
    if (g_ascii_strtoull(length, NULL, 10) >
        (uploads ? LIMIT_UPLOAD_MEGABYTES << 20 : LIMIT_FORM_BYTES))
        return refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "The content is past the limit.");
    int file = uploads ? temporary_file(NULL) : -1;
    *arrival = g_new(Arrival, 1);
    **arrival =
        (Arrival){{route, parameters_create(), file}, g_string_new(NULL), uploads && file < 0};
    if (uploads)
        parameters_add(&(*arrival)->request.parameters, "name",
                       look_up(exchange, MHD_GET_ARGUMENT_KIND, "name"));
    return MHD_YES;
}

/* Decides by the headers alone, so that nothing is taken in from a stranger. */
static enum MHD_Result begin(Exchange exchange, const char *method, const char *path,
                             Arrival **arrival)
{
    if (!is_own_origin(look_up(exchange, MHD_HEADER_KIND, "Host"),
                       look_up(exchange, MHD_HEADER_KIND, "Origin")))
        return refuse(exchange, MHD_HTTP_FORBIDDEN, "Only jitai's own page may ask.");
    if (g_str_equal(method, "GET") && g_str_equal(path, "/"))
        return send_page(exchange);
    if (!key_matches(exchange.server->key, look_up(exchange, MHD_HEADER_KIND, "Jitai-Key")))
        return refuse(exchange, MHD_HTTP_FORBIDDEN, "Open the address that jitai serve printed.");
    if (!g_str_equal(method, "POST") || !g_str_has_prefix(path, API))
        return refuse(exchange, MHD_HTTP_NOT_FOUND, "There is no such page.");
    return begin_call(exchange, path + strlen(API), arrival);
}

static void take_content(Arrival *arrival, Text content)
{
    if (arrival->request.file >= 0)
        arrival->spoiled |= !temporary_write(arrival->request.file, content, NULL);
    else if (!arrival->spoiled)
        text_append(arrival->form, content);
}

static enum MHD_Result finish(Exchange exchange, Arrival *arrival)
{
    if (arrival->spoiled)
        return refuse(exchange, MHD_HTTP_INSUFFICIENT_STORAGE,
                      translate("The temporary folder has no room."));
    if (!parameters_parse(&arrival->request.parameters, text_of_buffer(arrival->form)))
        return refuse(exchange, MHD_HTTP_BAD_REQUEST, "The form is malformed.");
    g_autoptr(GString) out = g_string_new(NULL);
    unsigned status = exchange.server->handler(exchange.server->user_data, &arrival->request, out);
    return respond(exchange, status, "application/octet-stream", text_of_buffer(out));
}

/* Called once for the headers, once for each piece of the content, and once at its end. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version G_GNUC_UNUSED,
                                  const char *content, size_t *size, void **arrival)
{
    Exchange exchange = {server, connection};
    if (!*arrival)
        return begin(exchange, method, path, (Arrival **)arrival);
    if (!*size)
        return finish(exchange, *arrival);
    take_content(*arrival, (Text){content, *size});
    *size = 0;
    return MHD_YES;
}

static void on_end(void *server G_GNUC_UNUSED, struct MHD_Connection *connection G_GNUC_UNUSED,
                   void **state, enum MHD_RequestTerminationCode code G_GNUC_UNUSED)
{
    g_autofree Arrival *arrival = g_steal_pointer(state);
    if (!arrival)
        return;
    if (arrival->request.file >= 0)
        close(arrival->request.file);
    parameters_clear(&arrival->request.parameters);
    g_string_free(arrival->form, TRUE);
}

/* Sets `*port` to the one that it got. */
static int open_socket(uint16_t *port, JitaiError **error)
{
    struct sockaddr_in address = {AF_INET, htons(*port), {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && !setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) &&
        !bind(listener, (struct sockaddr *)&address, size) && !listen(listener, SOMAXCONN) &&
        !getsockname(listener, (struct sockaddr *)&address, &size)) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    error_set(error, JITAI_ERROR_FILE, NULL, 0,
              "can't listen on port %u: %s. Choose another with --port.", *port,
              translate_errno(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

static bool start(HttpServer *server, uint16_t port, JitaiError **error)
{
    static const char *const functions[] = {HTTP_FUNCTIONS(LATE_NAME) NULL};
    if (!late_library_load("libmicrohttpd.so.12", "libmicrohttpd12", functions, &server->library,
                           "the workbench", error) ||
        !key_create(server->key, error))
        return false;
    int listener = open_socket(&port, error);
    if (listener < 0)
        return false;
    server->address = g_strdup_printf("http://127.0.0.1:%u/?key=%s", port, server->key);
    page_write(TEXT(""), server->page);
    server->daemon = server->library.MHD_start_daemon(
        MHD_USE_AUTO, port, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL, MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon || FAIL(error, JITAI_ERROR_FILE, "the web server did not start.");
}

HttpServer *http_listen(uint16_t port, HttpHandler *handler, void *user_data, JitaiError **error)
{
    HttpServer *server = g_new(HttpServer, 1);
    *server = (HttpServer){.page = g_string_new(NULL), .handler = handler, .user_data = user_data};
    if (!start(server, port, error))
        g_clear_pointer(&server, http_close);
    return server;
}

void http_close(HttpServer *server)
{
    if (!server)
        return;
    if (server->daemon)
        server->library.MHD_stop_daemon(server->daemon);
    g_string_free(server->page, TRUE);
    g_free(server->address);
    g_free(server);
}

const char *http_address(const HttpServer *server)
{
    return server->address;
}

void http_serve(HttpServer *server)
{
    server->library.MHD_run_wait(server->daemon, MOMENT_MS);
}
