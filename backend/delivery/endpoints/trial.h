/* Lets an admin see at once whether an endpoint, or mail, is set up rightly. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/http/route.h"

/* Sends an `endpoint.test` event with the members of `content`, which may be NULL, past the outbox.
 * Replies with {accepted, error}. */
bool reply_with_trial(Request *request, const Endpoint *endpoint, const Json *content);
