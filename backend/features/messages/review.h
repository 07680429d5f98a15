/* What an admin sees of the messages that wait and of the dead letters, and does about them.
 *
 * Dead letters are one list of what could not be delivered: messages and signals coming in, events
 * and mail going out. Jobs that have failed for good stay with their instance. */
#pragma once

#include "backend/platform/query/listing.h"

extern const Listing BUFFERED_MESSAGES;
bool buffered_message_discard(Work *work, const Json *input, Error *error);

Json *dead_letters_list(Work *work, const Json *input, Error *error);
/* An event or mail that is still to be delivered, with its last failure. */
Json *outbox_entry_fetch(Work *work, const Json *input, Error *error);
/* If it fails again, it stays a dead letter. */
Json *dead_letter_retry(Work *work, const Json *input, Error *error);
/* Events and mail only: all, or those of one `endpoint`. */
Json *dead_letters_retry(Work *work, const Json *input, Error *error);
bool dead_letter_discard(Work *work, const Json *input, Error *error);
