/* What all of Flowable's routes share: the error body, dates, links and paging. */
#pragma once

#include "backend/http/route.h"

/* The members of a RouteTable that speaks Flowable's dialect. */
#define FLOWABLE_TABLE(base_path, rows)                                                            \
    .prefix = (base_path), .routes = (rows), .accepts_basic = true, .is_unlisted = true,           \
    .reply_error = flowable_reply_error

/* Those of the process API, which has three base paths. */
#define PROCESS_API_TABLE(rows)                                                                    \
    FLOWABLE_TABLE("/process-api", rows), .other_prefixes = FLOWABLE_OTHER_PREFIXES
extern const char *const FLOWABLE_OTHER_PREFIXES[];
#define REST_ROUTE(verb, pattern, ...)                                                             \
    { .method = (verb), .path = (pattern), .access = MAY_USE_FLOWABLE_API, __VA_ARGS__ }
#define REST_ROUTE_ON(about, method, path, ...)                                                    \
    REST_ROUTE(method, path, __VA_ARGS__, .subject = (about))

/* {message, exception}. What the native API refuses with 422 is 400 here. */
void flowable_reply_error(Request *request, const Error *error);
/* 404 and 409. `cause` may hold {id}. They return false. */
bool flowable_not_found(Text what, const char *id, Error *error);
bool flowable_conflict(Text cause, const char *id, Error *error);
bool flowable_reply_empty(Request *request, int status);

/* A caller has one tenant, and may name no other. */
bool flowable_check_tenant(const Work *work, const char *tenant_id, Error *error);

/* Of a member. To Flowable an empty text is none, so that gives NULL. */
const char *flowable_text(const Json *object, const char *name);
/* In UTC, with no fraction when that is zero. NULL for 0. */
char *flowable_time(Arena *arena, int64_t instant_ms);
/* `path` begins with a slash, and is taken under the base path that was called. */
const char *flowable_url(const Request *request, const char *path);
/* "" for the default tenant. */
const char *flowable_tenant_id(const char *tenant);

typedef struct FlowablePage {
    int64_t start;
    int64_t size;
    const char *sort;
    const char *sort_column;
    bool is_descending;
} FlowablePage;

/* Reads start, size, sort and order from the query, and then from `body`, which may be NULL.
 * `sorts` are pairs of a sort key and its SQL (PARAMS makes them); the first is the default. Empty
 * SQL sorts by the unique columns alone. */
bool flowable_page_read(const Request *request, const Json *body, const char *const *sorts,
                        FlowablePage *page, Error *error);
/* Adds ORDER BY and LIMIT. `unique_columns` break ties, so that pages do not overlap. */
void flowable_page_add_sql(Sql *sql, const FlowablePage *page, const char *unique_columns);
/* {data, total, start, sort, order, size}. It takes `items`, and fails on more than a page may
 * hold. */
bool flowable_reply_page(Request *request, const FlowablePage *page, Json *items, int64_t total,
                         Error *error);
