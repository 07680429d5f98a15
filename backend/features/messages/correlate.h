/* Takes a message to the one execution that waits for it.
 *
 * What always holds:
 * - A message moves an instance at most once. Its receipt and its row in the mailbox are written in
 *   the transaction of that command.
 * - Messages with one name and key are delivered in the order in which they were accepted.
 * - An accepted message is delivered, or waits in the mailbox, or is a dead letter. */
#pragma once

#include "backend/features/messages/message.h"

/* For a sender who reads the answer: {status, instanceId, correlationId}, in the error's arena. A
 * failure changes nothing, except that a new message that is too late becomes a dead letter. */
Json *message_correlate(Server *server, const Message *message, Error *error);
/* For a broker or the mailbox: whatever is refused becomes a dead letter. Fails only if the message
 * must be offered again. */
bool message_settle(Server *server, const Message *message, Error *error);
/* The same where the id is a stand-in, which an equal message may share. What seems a repeat is
 * therefore not dropped, but becomes a dead letter. */
bool message_settle_by_stand_in(Server *server, const Message *message, Error *error);

/* Whether a message whose dead letter has that stored `failure` counts when it is sent again. One
 * that was too late does not, since a refund may have followed. NULL is no dead letter. */
bool message_may_come_again(Arena *arena, const char *failure);
