/* Reads a request's body, within its route's limit. */
#pragma once

#include "backend/http/route.h"

bool body_is_announced(const Request *request);
bool body_read(Request *request, Error *error);
/* After the reply. Closing a socket that holds unread bytes resets it, and the client would lose
 * the reply that says why it was refused. */
void body_discard(Request *request);
