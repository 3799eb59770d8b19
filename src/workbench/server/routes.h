/* What the page can ask of its server. */
#pragma once

#include "workbench/server/http.h"
#include "workbench/server/mining_job.h"
#include "workbench/server/shelf.h"

struct JitaiServer {
    HttpServer *http;
    Shelf shelf;
    Uploads uploads;
    MiningJob *job;                /* the latest, or NULL */
    const JitaiObserver *observer; /* while it runs */
};

/* Its user data is a JitaiServer. A failure is JSON with the member "error". */
HttpHandler route_request;
