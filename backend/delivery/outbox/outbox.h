/* Events are written in the transaction of what they tell of, one row for each endpoint that wants
 * them, and sent after the commit: at least once, and in order for each instance and endpoint. An
 * event that has become a dead letter no longer holds back those after it. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/platform/server/work.h"

#define OUTBOX_ALARM "outbox"
/* Followed by the topic of a model's bf:listener. */
#define LISTENER_EVENT_PREFIX "listener."

/* Ends in NULL. */
extern const char *const OUTBOX_EVENT_TYPES[];

/* The text of {id, type, tenant, at}, with the members of `content`, which may be NULL. */
const char *outbox_event(Arena *arena, const char *id, const char *type, const char *tenant,
                         const Json *content);

/* Where the events of one command, or one piece of work, go. */
typedef struct Posting {
    Arena *arena;
    const char *tenant;
    const List *endpoints;
    int64_t instance_id; /* 0 if the events keep no order */
    int seq;
    SqlRows *rows; /* begins as {0} */
} Posting;

bool posting_wants(const Posting *posting, const char *type);
/* Takes the members of `content`, which is left as it is. */
void posting_add(const Posting *posting, const char *type, const Json *content);

/* Posts an event that belongs to no instance. */
bool outbox_announce(Work *work, const char *type, const Json *content, Error *error);
/* Adds the statement that ends the backoff of an endpoint's events. */
void outbox_add_hurry(Sql *sql, const char *tenant, const char *endpoint);
/* Narrows the present statement to the `id` of each of `rows`. */
void outbox_add_ids(Sql *sql, const Result *rows);
/* Those about one request that have not been sent, dead letters too. */
bool outbox_drop_notices(Work *work, const char *root_id, Error *error);
