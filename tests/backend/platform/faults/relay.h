/* Stands between a private site and its MariaDB, to break the link at a command's COMMIT or to
 * make one of its statements fail. */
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

/* Puts a statement that fails in the place of the next command's statement of that number, from 1.
 */
void relay_fail_statement(Relay *relay, int number);
/* The one that it replaced, or NULL if the command had fewer. */
const char *relay_failed_statement(Relay *relay);
