/* HTTP on the loopback address, for one user's browser and nobody else. */
#pragma once

#include "workbench/parameters.h"

enum {
    LIMIT_UPLOAD_MEGABYTES = 500,
};

/* POST /api/ROUTE, with the key. */
typedef struct {
    const char *route;
    Parameters parameters;
    int file; /* what was sent to "upload", or -1; it is closed unless the handler takes it */
} HttpRequest;

/* Returns the status, and appends the content to `out`. */
typedef unsigned HttpHandler(void *user_data, HttpRequest *request, GString *out);

typedef struct HttpServer HttpServer;

/* Port 0 takes any that is free. */
HttpServer *http_listen(uint16_t port, HttpHandler *handler, void *user_data, JitaiError **error);
void http_close(HttpServer *server);

/* With the key. */
const char *http_address(const HttpServer *server);

/* Answers what has come or comes within a moment, on the calling thread. */
void http_serve(HttpServer *server);
