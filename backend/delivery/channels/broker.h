/* The brokers of the configuration file. Each belongs to one tenant. Endpoints may publish to it,
 * and if it names a queue or a topic, a thread consumes messages from there. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/delivery/endpoints/parcel.h"
#include "backend/platform/server/configuration.h"

typedef struct Broker Broker;

typedef struct BrokerDriver {
    const char *kind;
    const char *const *keys; /* of its section */
    const char *source_key;  /* the one that names what to consume */
    bool (*check)(const Section *settings, Error *error);
    /* Connects, and calls broker_take for each message until the broker is stopping or something
     * fails. It acknowledges a message only once that has succeeded. */
    bool (*consume)(Broker *broker, Error *error);
    void *(*open_publisher)(const Broker *broker, Error *error);
    /* Waits for the broker to confirm them. After a failure, the publisher is closed. */
    bool (*publish)(void *publisher, const Endpoint *endpoint, List parcels, Error *error);
    void (*close_publisher)(void *publisher);
} BrokerDriver;

struct Broker {
    Server *server;
    const BrokerDriver *driver;
    const Section *settings;
    const char *tenant;
    const char *source; /* NULL if nothing is consumed */
    GThread *consumer;
    atomic_bool is_connected;
    atomic_bool is_stopping;
};

enum {
    /* How long a driver waits before it looks at `is_stopping` again. */
    BROKER_POLL_MS = 250
};

extern const BrokerDriver RABBITMQ_DRIVER;
extern const BrokerDriver KAFKA_DRIVER;

List brokers_of(const Server *server);
/* Fails with `broker_not_found`, also for another tenant's. */
const Broker *broker_find(const Server *server, const char *tenant, const char *name, Error *error);
Json *brokers_describe(const Server *server, Arena *arena, const char *tenant);

/* For the drivers. */

/* A message as the broker gave it. The ids count only where its body has none. */
typedef struct Envelope {
    const char *body;
    size_t length;
    const char *message_id;
    const char *correlation_id;
} Envelope;

/* Succeeds once it is delivered, buffered or a dead letter. After a failure the driver disconnects,
 * so the broker offers it again. `error` has an arena for this one message. */
bool broker_take(Broker *broker, Envelope envelope, Error *error);
void broker_note_connection(Broker *broker, bool is_connected);
/* Returns false. */
bool broker_fail(const Broker *broker, const char *cause, Error *error);
/* The bytes as text, with what is not UTF-8 replaced. NULL if there are none. */
const char *text_of_bytes(Arena *arena, const void *bytes, size_t length);
