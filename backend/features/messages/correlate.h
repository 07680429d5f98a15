/* Takes a message to the one execution that waits for it.
 *
 * What always holds:
 * - A message moves an instance at most once. Its receipt and its row in the inbox are written in
 *   the transaction of that command.
 * - Messages with one name and key are delivered in the order in which they were accepted.
 * - An accepted message is delivered, or waits in the inbox, or is a dead letter. */
#pragma once

#include "backend/features/messages/message.h"

typedef enum MessageStatus {
    MESSAGE_DELIVERED,
    MESSAGE_BUFFERED,
    MESSAGE_DUPLICATE,
} MessageStatus;

typedef struct Correlation {
    MessageStatus status;
    const char *instance_id; /* that it moved or started */
} Correlation;

const char *message_status_name(MessageStatus status);

/* For a sender who reads the answer. A failure changes nothing, except that a new message that is
 * too late becomes a dead letter. */
bool message_correlate(Server *server, const Message *message, Correlation *correlation,
                       Error *error);
/* For a broker or the inbox: whatever is refused becomes a dead letter. Fails only if the message
 * must be offered again. */
bool message_settle(Server *server, const Message *message, Error *error);

/* Whether a message whose dead letter has that stored `failure` counts when it is sent again. One
 * that was too late does not, since a refund may have followed. NULL is no dead letter. */
bool message_may_come_again(Arena *arena, const char *failure);
