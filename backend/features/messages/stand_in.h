/* The id that stands in for one which a broker's message lacks.
 *
 * It is stored under the message's content before the message acts, and dropped once the broker has
 * the acknowledgement. So a message that is delivered again gets the id that it had. One that only
 * has the same content gets its own, unless it too is delivered again while that id is stored. */
#pragma once

#include "backend/delivery/channels/channel.h"

/* Stores `*id`, unless the message is delivered again and has one, which then replaces it. Both may
 * be repeated after a failure. */
bool stand_in_keep(const Outlet *broker, Envelope envelope, int64_t *id, Error *error);
bool stand_in_drop(const Outlet *broker, Envelope envelope, int64_t id, Error *error);
