/* The places that an admin has allowed Backflow to call. A model names one, and never a URL. */
#pragma once

#include "backend/platform/database/result.h"
#include "backend/platform/server/work.h"

#define SUBJECT_ENDPOINTS "endpoints"
#define SECRET_PREFIX "whsec_"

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
    bool is_unreadable; /* the server lacks its key, so it has no url, secret or headers */
    bool is_plain;      /* it was stored before endpoints were encrypted */

    /* Of a channel's own endpoint, whose parcels are notices. */
    const char *address;  /* the member of the recipient without which they get none */
    int width;            /* how many may be under way at once */
    const char *provider; /* of chat: it reaches only those whom this one knows */
} Endpoint;

extern const ErrorType ENDPOINT_NOT_FOUND;

#define ENDPOINT_COLUMNS                                                                           \
    "name, url, broker, destination, secret, headers, events, timeout_ms, is_paused"
Endpoint *endpoint_from_row(const Server *server, Arena *arena, const char *tenant, const Row *row);
/* Fails with `endpoint_unreadable`. */
bool endpoint_check_readable(const Endpoint *endpoint, Error *error);
const char *endpoint_headers_text(Arena *arena, const Endpoint *endpoint);
/* `found` gets NULL if there is none. With `locks`, it stays as it is until the work ends. */
bool endpoint_read(Work *work, const char *name, bool locks, const Endpoint **found, Error *error);
bool endpoint_write(Work *work, const Endpoint *endpoint, Error *error);

/* The tenant's endpoints, with those of the channels for notices. They stay valid as long as
 * `arena`, and cost no query while nothing has changed. */
const List *endpoints_open(Server *server, Arena *arena, const char *tenant, Error *error);
/* NULL if there is none of that name. */
const Endpoint *endpoints_find(const List *endpoints, const char *name);
bool endpoint_wants(const Endpoint *endpoint, const char *event_type);
