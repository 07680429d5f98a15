/* A message or signal on its way to the instances that wait for it. */
#pragma once

#include "backend/platform/shape/shape.h"
#include "backend/store/store.h"

/* Senders often have an order's or a message's id as a number. */
#define MESSAGE_SHAPE                                                                              \
    "{messageName: string(255), correlationKey?: string(255)|number, processKey?: string(200),"    \
    " messageId?: string(255)|number, variables?: object, timeToLive?,"                            \
    " correlationId?: string(255)|number}"
#define SIGNAL_SHAPE                                                                               \
    "{signalName: string(255), instanceId?: string(255), variables?: object,"                      \
    " correlationId?: string(255)|number}"

enum {
    /* In characters: a name, a key or an id. */
    MESSAGE_TEXT_MAX = 255,
    MESSAGE_LIFE_DEFAULT_MS = 24 * 3600 * 1000,
};

typedef struct Message {
    int64_t id;
    TriggerKind kind; /* TRIGGER_NONE for bytes from a broker that could not be read */
    Caller sender;
    const char *name;
    const Json *variables;
    const Json *variable_types; /* from a Flowable client; not stored */
    const char *correlation_id; /* follows it into the log and the audit trail */
    int64_t sent_at_ms;
    int hops;       /* thrown messages and signals that led to it, each at once, counting itself */
    bool is_stored; /* it has a row in ru_message */
    bool is_dead;   /* that row was a dead letter when it was read */

    /* Of a thrown one: see loop.h. */
    const Json *lineage; /* until it is in a loop: the ids of those that led to it, by name */
    int64_t loop_id;

    /* Of a message. */
    const char *key;
    const char *process_key;
    const char *message_id;
    int64_t expires_at_ms;
    bool replaces_dead_letter; /* that has its message id */

    /* Of a signal. */
    const char *instance_id;    /* the only one that gets it */
    int64_t source_instance_id; /* which threw it, and has had it already */

    const char *unreadable_text;
} Message;

Message *message_new(Arena *arena, TriggerKind kind, const Caller *sender);
/* Fills in a new one from what has MESSAGE_SHAPE or SIGNAL_SHAPE. */
bool message_read_body(Message *message, const Json *body, Error *error);

/* The `kind` of its row. */
const char *message_kind_name(TriggerKind kind);
/* The stored form, which the API also shows. */
Json *message_to_document(Arena *arena, const Message *message);
#define MESSAGE_COLUMNS "id, tenant, kind, document, is_dead"
Message *message_from_row(Arena *arena, const Row *row);

/* Operations in the sender's name, whose audit record names the message. The firing fails with
 * WAIT_GONE if the wait has gone or is suspended. The start is NULL if it is not allowed. */
Operation *message_firing(Arena *arena, const Message *message, RecordId wait);
Operation *message_start(Server *server, const Message *message, const char *process_key,
                         Error *error);
/* The firing's `prepare`, for one that replaces it. */
bool message_check_wait(Transaction *transaction, Operation *operation, Error *error);

/* `failure` may be NULL. */
void message_log(const Message *message, const char *outcome, const Error *failure);
