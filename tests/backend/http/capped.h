/* A server that the kernel ends if it takes too much memory or CPU time. CPU time, unlike the
 * clock's, is much the same on a busy machine. */
#pragma once

#include "tests/backend/features/requests/office.h"

Site *site_open_capped(void);

void meter_begin(const Site *site);
/* Prints what the server has used since meter_begin, and passes the response on. */
Response meter_end(const Site *site, const char *what, Response response);

#define METERED(site, what, call) (meter_begin(site), meter_end(site, what, call))
