/* The HTTP port, served by civetweb with a thread for each connection. There is one for each
 * process, and its threads last as long as the process does. */
#pragma once

#include "backend/platform/server/server.h"

/* Takes the port and sets `server->url`. Requests get 503 until listener_admit. */
bool listener_open(Server *server, Error *error);
void listener_admit(void);
/* Refuses new requests, and waits for those under way. False if some did not end in time. */
bool listener_drain(void);
/* How full it is, in Prometheus's text format. */
void listener_report(GString *metrics);
