/* One HTTP request. It and all that it gives live in its arena. Every text from the path, the
 * query or a header is valid UTF-8 with no NUL. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/platform/server/content.h"
#include "backend/platform/server/idempotency.h"
#include "backend/platform/shape/shape.h"

typedef struct Reply {
    int status;
    const char *content_type;
    Bytes body;
    Stream pieces;     /* in place of `body`, if it can be read */
    List headers;      /* whole lines, without their ends */
    bool is_streaming; /* the head has been sent */
    /* What a repeated Idempotency-Key gets, where `body` holds a secret that must not be stored. */
    const char *body_to_remember;
} Reply;

typedef struct Request {
    Server *server;
    Arena *arena;
    Caller caller;
    Work *work; /* for SQL */
    Language language;
    const char *id; /* in the log, and in the reply's X-Request-Id */
    const char *method;
    const char *path; /* as it was sent, not decoded */
    const char *client_address;
    bool is_from_proxy; /* the connection comes from a trusted proxy */
    Json *query;        /* {name: text}, decoded; of a repeated name, the last */
    Json *path_values;
    Bytes body;
    Stream upload; /* in place of `body`, with ROUTE_UPLOAD */
    Idempotency idempotency;

    const struct Route *route;
    const struct RouteTable *table;
    const struct Contract *contract;
    const char *prefix; /* the one of the table's that was called */
    struct mg_connection *connection;
    bool has_unread_body;
    bool must_close;
    Reply reply;
} Request;

/* For dispatch.c: fills in `query`, and gives the decoded segments of the path. */
bool request_read_target(Request *request, List *segments, Error *error);

/* One object with the members of the body, the query and the path, once the route's shapes have
 * checked them. A parameter of the query is the JSON that it spells, and absent if it is empty. */
const Json *request_input(Request *request, Error *error);

/* The decoded value of the route's {name}. */
const char *request_path(const Request *request, const char *name);
/* NULL when absent. Several lines of one name are joined into a list (RFC 9110, 5.3). */
const char *request_header(const Request *request, const char *name);

/* NULL when absent or empty. */
const char *request_query(const Request *request, const char *name);
/* Leaves `value` as it is when the parameter is absent. */
bool request_query_integer(const Request *request, const char *name, int64_t lowest,
                           int64_t highest, int64_t *value, Error *error);

/* The body, which must be a JSON object. No body counts as {}. */
Json *request_json(Request *request, Error *error);
