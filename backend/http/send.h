/* Puts a reply on the wire. Handlers use reply.h instead. */
#pragma once

#include "backend/http/request.h"

/* Sends the reply, or ends the stream that the handler began. */
void send_reply(Request *request);
/* Retry-After, Allow or WWW-Authenticate, where the reply's status calls for one. */
void send_add_error_headers(Request *request, const Error *error);
