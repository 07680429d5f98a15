/* One running server: what its routes and background threads share. */
#pragma once

#include <stdatomic.h>

#include "backend/platform/database/database.h"
#include "backend/platform/server/options.h"
#include "engine/state/instance.h"

#define DEFAULT_TENANT "default"

typedef struct Work Work;

/* What the program is made of. Each list ends in NULL. */
typedef struct Parts {
    /* They start in this order and stop in the reverse. Requests are served only after the last has
     * started, and have all ended before the first stops. */
    const struct ServerService *const *services;
    const struct StoreHooks *const *hooks;
    const struct RouteTable *const *routes;
} Parts;

typedef struct Server {
    const Parts *parts;
    Arena *arena; /* for the main thread alone, while it starts the services */
    Options options;
    const char *url; /* the public URL, or else that of the listener; no slash at the end */
    DatabaseAddress address;
    Database *database;       /* for requests */
    Database *cache_database; /* for caches, which load while a request holds a connection */
    struct Revisions *revisions;
    struct Router *router;          /* NULL unless it serves HTTP */
    atomic_bool is_stopping;        /* long waits and streams must end soon after this is set */
    struct PrivateMariadb *mariadb; /* NULL unless this process runs it */
    List running;                   /* the services in order, with their states */
    size_t started_count;
} Server;

/* A part with a life of its own. Any hook may be NULL. */
typedef struct ServerService {
    bool (*start)(Server *server, void **state, Error *error);
    /* Only after a start that succeeded. */
    void (*stop)(void *state);
    /* Inside the transaction that makes `definition` the latest version of its process. When
     * the last version is withdrawn, it has no id and its process is empty. */
    bool (*published)(Work *work, const Definition *definition, Error *error);
    /* About once a minute, on a background thread: deletes what has expired. */
    bool (*tidy)(Server *server, Arena *arena, Error *error);
    /* For /readyz: fails with the reason why a command could not be served now. */
    bool (*check_ready)(void *state, Error *error);
    /* Appends lines in Prometheus's text format. */
    void (*report)(void *state, GString *metrics);
} ServerService;

/* What the service's `start` left in `state`. */
void *server_state(const Server *server, const ServerService *service);

/* For sub-commands. The server begins with its `parts`, `arena` and `options` set and the rest
 * zero.
 *
 * server_connect reaches the database, which it starts if it is the private one, and migrates it.
 * With `may_share`, a private MariaDB that another Backflow runs will do. */
bool server_connect(Server *server, bool may_share, Error *error);
/* The first half of that: it sets `address`, and leaves the schema as it is. */
bool server_find_database(Server *server, bool may_share, Error *error);
/* Starts the services up to `last`, or all for NULL. */
bool server_start(Server *server, const ServerService *last, Error *error);
/* Stops all that has started, also after a failure. */
void server_close(Server *server);
/* Calls each service's `check_ready`, until one fails. */
bool server_check_ready(const Server *server, Error *error);
/* Calls each service's `report`. */
void server_report(const Server *server, GString *metrics);
