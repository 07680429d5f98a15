/* Routes are rows. A file NAME_routes.c anywhere under backend/ defines
 * `const RouteTable NAME_routes`, and the build finds it. The rows also make openapi.json.
 *
 *     static const Route ROUTES[] = {
 *         {"POST", "/tasks/{id}/approve", ACCESS_SIGNED_IN, approve, .summary = "Approve a task",
 *          .body = "{comment?, variables?: object}", .reply = "Instance"},
 *         {0},
 *     };
 *     const RouteTable task_routes = {.prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES};
 *
 * Shapes are written in a short notation:
 *
 *     string integer number boolean time object any   `object` has any members
 *     Task                                            a name from any table's `shapes`
 *     [Task]   page(Task)   map(Task)                 an array; {items, next}; any keys
 *     changes(string)                                 an array, or {add, remove}
 *     {id, dueAt?: time}                              a string unless it says; ?: absent or null
 *     'strict'|'import'                               one of these words
 *     file(application/xml)                           a whole body that is not JSON */
#pragma once

#include "backend/access/permission.h"
#include "backend/http/reply.h"

#define API_PREFIX "/api/v1"

enum {
    JSON_BODY_BYTES_MAX = 1024 * 1024
};

typedef enum RouteFlag {
    /* The handler honours `request->idempotency` itself. Otherwise a POST's key and answer are
     * saved with the work's transaction. */
    ROUTE_OWN_IDEMPOTENCY = 1 << 0,
    ROUTE_UNLISTED = 1 << 1, /* left out of openapi.json */
    /* It may wait or stream for long. Only a share of the threads may be in such routes. */
    ROUTE_LONG = 1 << 2,
    /* It is answered even when the server is overloaded. */
    ROUTE_ALWAYS = 1 << 3,
} RouteFlag;

typedef struct Route {
    const char *method; /* GET also answers HEAD */
    /* {name} is one segment, and {name*} all the rest. A fixed segment wins over either. */
    const char *path;
    Permission access;
    /* Replies and returns true, or fails. After a deadlock it is called again. */
    bool (*handle)(Request *request, Error *error);
    const char *summary;
    const char *query; /* the parameters as an object's shape; page(…) implies limit and after */
    const char *body;
    const char *reply; /* NULL for 204 */
    int status;        /* of success, for openapi.json; 0 is 200 */
    int other_status;  /* a second one with the same shape */
    unsigned flags;
    size_t body_bytes_max; /* 0 is JSON_BODY_BYTES_MAX */
    const void *subject;   /* for a handler that serves several routes */
} Route;

typedef struct NamedShape {
    const char *name;
    const char *shape;
} NamedShape;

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

/* Made by the build. It ends in NULL. */
extern const RouteTable *const ROUTE_TABLES[];
