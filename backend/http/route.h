/* Routes are rows, which parse, call and answer. app/parts.c lists their tables.
 *
 *     static const Route ROUTES[] = {
 *         {"PUT", "/groups/{id}", MAY_MANAGE_PEOPLE, .call = group_save, .summary = "Save a group",
 *          .body = "{name?: string(255)}", .reply = "Group"},
 *         {0},
 *     };
 *     const RouteTable group_routes = {.prefix = API_PREFIX, .tag = "People", .routes = ROUTES};
 *
 * The shapes, whose notation is in shape.h, check each request and make openapi.json. A whole body
 * that is not JSON is written file(application/xml). */
#pragma once

#include "backend/access/permission.h"
#include "backend/http/reply.h"
#include "backend/platform/shape/body_size.h"
#include "backend/platform/shape/shape.h"

#define API_PREFIX "/api/v1"

typedef enum RouteFlag {
    /* The handler honours `request->idempotency` itself. Otherwise a POST's key and answer are
     * saved with the work's transaction. */
    ROUTE_OWN_IDEMPOTENCY = 1 << 0,
    ROUTE_UNLISTED = 1 << 1, /* left out of openapi.json */
    /* It may wait or stream for long. Only a share of the threads may be in such routes. */
    ROUTE_LONG = 1 << 2,
    /* It is answered even when the server is overloaded. */
    ROUTE_ALWAYS = 1 << 3,
    /* Its body is `request->upload`, and is never in memory whole. */
    ROUTE_UPLOAD = 1 << 4,
    /* It admits a sign-in that still owes its second factor. */
    ROUTE_BEFORE_CODE = 1 << 5,
} RouteFlag;

typedef struct Route {
    const char *method; /* GET also answers HEAD */
    /* {name} is one segment, and {name*} all the rest. A fixed segment wins over either. */
    const char *path;
    Permission access;
    /* A route has one of these four. After a deadlock it is called again. `input` is what
     * request_input gives. */
    bool (*handle)(Request *request, Error *error); /* for headers, files and streams: it replies */
    Json *(*call)(Work *work, const Json *input, Error *error); /* gives the reply, or NULL */
    bool (*act)(Work *work, const Json *input, Error *error);   /* 204 */
    const Listing *listing;                                     /* a page of it */
    const char *summary;
    const char *query; /* the parameters as an object's shape; page(…) implies limit and after */
    const char *body;
    const char *reply; /* NULL for 204 */
    int status;        /* of success; 0 is 200 */
    int other_status;  /* a second one with the same shape */
    unsigned flags;
    size_t body_bytes_max; /* 0 is JSON_BODY_BYTES_MAX */
    const void *subject;   /* for a handler that serves several routes */
} Route;

typedef struct RouteTable {
    const char *prefix;                /* "" for none */
    const char *const *other_prefixes; /* with the same routes; ends in NULL; may be NULL */
    const char *tag;
    const Route *routes;      /* ends in {0} */
    const NamedShape *shapes; /* ends in {0}; may be NULL */
    bool accepts_basic;       /* HTTP Basic, with a password or a token, beside the usual ways */
    bool is_unlisted;
    /* Replies to a failure, also to an unknown path under the prefix. NULL is reply_error. */
    void (*reply_error)(Request *request, const Error *error);
} RouteTable;
