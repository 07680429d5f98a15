/* The rows of messages that wait, and of those that have become dead letters. */
#pragma once

#include "backend/features/messages/message.h"

/* Somebody else has delivered or discarded a stored message. */
extern const ErrorType MESSAGE_NOT_FOUND;

/* The id of the row that a message and its subscription share. */
const char *correlation_row_id(Arena *arena, const char *tenant, const char *name, const char *key);
/* NULL if it has no message id. */
const char *message_receipt_id(Arena *arena, const Message *message);

/* Each adds one statement, and returns the index of its result. */
/* Up to two waits that match: instance_id, number, is_suspended, process_key. */
size_t inbox_add_wait_lookup(Sql *sql, const Message *message);
/* Locks a stored message. No row means that another has settled it since it was read. */
size_t inbox_add_lock(Sql *sql, const Message *message);

/* Saves a new message as due at once. */
void inbox_add_row(Arena *arena, SqlRows *rows, const Message *message);
/* What the transaction that delivers a message must also write. */
void inbox_add_delivery(Sql *sql, const Message *message);

/* Keeps it until a wait appears. If one has appeared meanwhile, it is due at once. Both fail with
 * DATABASE_DUPLICATE for a message id that another has saved first. */
bool inbox_keep(Server *server, const Message *message, Error *error);
/* Makes it a dead letter. */
bool inbox_give_up(Server *server, const Message *message, const Error *cause, Error *error);
/* The same, but it is no failure if another has settled the message first. */
bool inbox_give_up_once(Server *server, const Message *message, const Error *cause, Error *error);

/* Tells this server's threads that something is due. */
void inbox_wake(Server *server, TriggerKind kind);
