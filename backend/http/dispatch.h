/* The way of one request: route, load, sign-in, access, body, handler, commit, reply. */
#pragma once

#include "backend/http/router.h"

typedef struct Load {
    bool is_closed;     /* the server is starting or stopping: its services must not be used */
    bool is_overloaded; /* nearly every thread is in a request */
    bool is_crowded;    /* most threads hold a connection, so none is kept alive */
} Load;

/* Returns the status that was sent. */
int dispatch_request(Server *server, const Router *router, struct mg_connection *connection,
                     Load load);
