/* A server that the kernel ends if it takes too much memory or CPU time. CPU time, unlike the
 * clock's, is much the same on a busy machine. */
#pragma once

#include "tests/backend/features/requests/office.h"

Site *site_open_capped(void);
/* `open` is site_open_private or site_open_standalone. */
Site *site_open_capped_with(Site *(*open)(const char *const *), const char *const *arguments);

/* After people were added by SQL. */
void reload_directory(Site *site);

void meter_begin(const Site *site);
/* Prints what the server has used since meter_begin, and passes the response on. */
Response meter_end(const Site *site, const char *what, Response response);
/* The server's peak since meter_begin, against what it held then. */
void expect_growth_below(const Site *site, int64_t mebibytes);

/* AddressSanitizer pads each allocation, and holds on to freed ones. */
#ifdef __SANITIZE_ADDRESS__
#define MEBIBYTES(count) (3 * (count) + 32)
#else
#define MEBIBYTES(count) (count)
#endif

#define METERED(site, what, call) (meter_begin(site), meter_end(site, what, call))
