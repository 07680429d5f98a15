/* The ways in which parcels leave. Each channel is a file here, and a row in channel_service.c.
 *
 * An outlet is a channel as a section of the configuration file sets it up. One whose section has
 * a name is a broker: it belongs to one tenant, whose endpoints may name it, and if it has a
 * source, a thread consumes messages from there. */
#pragma once

#include <curl/curl.h>

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/delivery/endpoints/parcel.h"
#include "backend/platform/server/configuration.h"

typedef struct Outlet Outlet;

/* One parcel on its way through curl. */
typedef struct Transfer {
    const Outlet *outlet;
    const char *tenant;
    const Endpoint *endpoint;
    Parcel *parcel;
    Arena *arena;
    CURL *handle;
    void *state; /* the channel's own */
} Transfer;

typedef struct Channel {
    const char *kind;        /* of its sections; NULL for one that needs none */
    const char *const *keys; /* that they may have */
    bool (*check)(const Section *settings, Error *error);
    /* If it has one, it is no broker: each tenant gets this endpoint, for its notices. */
    const Endpoint *for_notices;

    /* It sends through curl, where `finish` gives the parcel its fate, */
    void (*prepare)(Transfer *transfer);
    void (*finish)(const Transfer *transfer, CURLcode code, long status);
    /* or through a provider, */
    void (*deliver)(Transfer common, List parcels);
    /* or over a connection of its own. */
    void *(*open_publisher)(const Outlet *broker, Error *error);
    /* Waits for the broker to confirm them. After a failure, the publisher is closed. */
    bool (*publish)(void *publisher, const Endpoint *endpoint, List parcels, Error *error);
    void (*close_publisher)(void *publisher);

    const char *source_key; /* names what to consume; NULL if the channel only sends */
    /* Connects, and calls `take` for each message until the broker is stopping or something fails.
     */
    bool (*consume)(Outlet *broker, Error *error);
} Channel;

/* A message as the broker gave it. The ids count only where its body has none. */
typedef struct Envelope {
    const char *body;
    size_t length;
    const char *message_id;
    const char *correlation_id;
    bool is_redelivered;

    void *receiver; /* the channel's own, for these two */
    bool (*acknowledge)(void *receiver, Error *error);
    /* Succeeds if the broker has had all that was sent to it, and has taken back no message. Only a
     * message with no id needs it. */
    bool (*check_link)(void *receiver, Error *error);
} Envelope;

struct Outlet {
    Server *server;
    const Channel *channel;
    const Section *settings;

    /* Of a broker. */
    const char *tenant;
    const char *source; /* NULL if nothing is consumed */
    /* Acknowledges it once it is delivered, buffered or a dead letter, however long the database is
     * away. After a failure the channel disconnects, so the broker offers it again. */
    bool (*take)(const Outlet *broker, Envelope envelope, Error *error);
    GThread *consumer;
    atomic_bool is_connected;
    atomic_bool is_stopping;
};

enum {
    /* How long a consumer waits before it looks at `is_stopping` again. */
    BROKER_POLL_MS = 250
};

List outlets_of(const Server *server);
/* The one that carries the endpoint's parcels. Fails with `broker_not_found`, also for another
 * tenant's. */
const Outlet *outlet_for(const Server *server, const char *tenant, const Endpoint *endpoint,
                         Error *error);

void broker_note_connection(Outlet *broker, bool is_connected);
/* Returns false. */
bool broker_fail(const Outlet *broker, const char *cause, Error *error);
/* The bytes as text, with what is not UTF-8 replaced, for g_free. NULL if there are none. */
char *text_of_bytes(const void *bytes, size_t length);
