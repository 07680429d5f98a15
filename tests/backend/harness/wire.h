/* A bare connection to a site, for requests that no HTTP client would send. */
#pragma once

#include "tests/backend/harness/site.h"

int wire_open(const Site *site);
/* False once the server has closed the connection. */
bool wire_write(int wire, const char *text);
/* What has arrived, after waiting for up to `patience_ms`. NULL if nothing has; "" at the end. */
const char *wire_read(int wire, int patience_ms);
/* Sends the text, and returns all that comes back until the server closes the connection. */
const char *wire_exchange(const Site *site, const char *text);
