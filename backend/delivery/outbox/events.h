/* What a command tells the outside. */
#pragma once

#include "backend/delivery/outbox/outbox.h"
#include "backend/store/store.h"

/* The events for programs. */
bool post_events(const Posting *posting, const Operation *operation, Error *error);
/* The notices for people: one event for each recipient. */
bool post_notices(const Posting *posting, Transaction *transaction, const Operation *operation,
                  Error *error);

/* For those two. */

/* {at, seq, action, actor, comment, correlationId, instance}. A long comment is shortened, since a
 * command can make thousands of events. */
Json *event_content(Arena *arena, const Operation *operation, Number process);
/* The event's task as the command left it, or NULL on failure. `changed` is changed_tasks. */
const Task *event_task(const Operation *operation, GHashTable *changed, const Event *event,
                       Error *error);
GHashTable *changed_tasks(Arena *arena, const Operation *operation);
/* Whether a reject, by a person or by a time limit, has sent the request back. */
bool operation_has_rejected(const Operation *operation);
