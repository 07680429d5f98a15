/* The rows of messages that wait, and of those that have become dead letters. */
#pragma once

#include "backend/features/messages/message.h"

/* Somebody else has delivered or discarded a stored message. */
extern const ErrorType MESSAGE_NOT_FOUND;

/* The id of the row that a message and its subscription share. */
const char *correlation_row_id(Arena *arena, const char *tenant, const char *name, const char *key);
/* NULL if it has no message id. */
const char *message_receipt_id(Arena *arena, const Message *message);

/* Adds the statement that finds up to two waits that match, and returns the index of its result. */
size_t mailbox_add_wait_lookup(Sql *sql, const Message *message);
/* The statement that locks a stored message, and the check of its result, which may be NULL. That
 * fails with MESSAGE_NOT_FOUND if another has settled the message since it was read. */
Sql *mailbox_locking(Arena *arena, const Message *message);
bool mailbox_is_locked(const Result *locked, Error *error);

/* Saves a new message as due at once. */
void mailbox_add_row(Arena *arena, SqlRows *rows, const Message *message);
/* What the transaction that delivers a message must also write. */
void mailbox_add_delivery(Sql *sql, const Message *message);

/* Keeps it until a wait appears. If one has appeared meanwhile, it is due at once. Both fail with
 * DATABASE_DUPLICATE for a message id that another has saved first. */
bool mailbox_keep(Server *server, const Message *message, Error *error);
/* Makes it a dead letter. */
bool mailbox_give_up(Server *server, const Message *message, const Error *cause, Error *error);
/* The same, but it is no failure if another has settled the message first. */
bool mailbox_give_up_once(Server *server, const Message *message, const Error *cause, Error *error);
/* The same, unless the cause is passing: then it fails, so that the message is offered again. */
bool mailbox_settle_failure(Server *server, const Message *message, const Error *cause,
                            Error *error);

/* Tells this server's threads that something is due. */
void mailbox_wake(Server *server, TriggerKind kind);
