/* Stands between a private site and its MariaDB, and breaks the link at a command's COMMIT. */
#pragma once

#include "tests/backend/harness/site.h"

typedef enum Cut {
    CUT_NOTHING,
    CUT_BEFORE_COMMIT, /* the database never gets it */
    CUT_AFTER_COMMIT,  /* the database commits, and its reply is lost */
} Cut;

typedef struct Relay Relay;

/* Starts the site's server again, behind the relay. Both end with the test. */
Relay *relay_insert(Site *site);
/* For the next commit of a command only. */
void relay_plan(Relay *relay, Cut cut);
int relay_cut_count(Relay *relay);
