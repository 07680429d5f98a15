/* For tests of the sub-commands that work on a server's database. */
#pragma once

#include "tests/backend/harness/harness.h"

/* Runs `backflow` with these words, and the site's --data and --db. */
Outcome run_on(const Site *site, const char *const *words);
/* `words` must be among its errors. Returns its output. */
const char *expect_exit(Outcome outcome, int status, const char *words);
/* A stopped server with no database and no audit key. */
Site *site_open_blank(void);
