/* The places that an admin has allowed Backflow to call. A model names one, and never a URL. */
#pragma once

#include "backend/database/result.h"
#include "backend/server/server.h"

#define SUBJECT_ENDPOINTS "endpoints"
/* The outbox's name for e-mail. No endpoint can have it. */
#define MAIL_ENDPOINT "#mail"
#define SECRET_PREFIX "whsec_"

enum {
    ENDPOINT_TIMEOUT_DEFAULT_MS = 10 * 1000
};

typedef struct Endpoint {
    const char *name;
    const char *url;         /* or else: */
    const char *broker;      /* a section of the configuration file */
    const char *destination; /* its routing key or topic */
    const char *secret;
    const Json *headers;
    List events; /* patterns, such as task.* */
    int timeout_ms;
    bool is_paused;
} Endpoint;

extern const ErrorType ENDPOINT_NOT_FOUND;

#define ENDPOINT_COLUMNS                                                                           \
    "name, url, broker, destination, secret, headers, events, timeout_ms, is_paused"
Endpoint *endpoint_from_row(Arena *arena, const Row *row);

/* The tenant's endpoints, with MAIL_ENDPOINT if mail is set up. They stay valid as long as `arena`,
 * and cost no query while nothing has changed. */
const List *endpoints_open(Server *server, Arena *arena, const char *tenant, Error *error);
/* NULL if there is none of that name. */
const Endpoint *endpoints_find(const List *endpoints, const char *name);
bool endpoint_wants(const Endpoint *endpoint, const char *event_type);
