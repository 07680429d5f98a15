/* Annual leave, as the tests of ledgers and of amendments have it. */
#pragma once

#include "tests/backend/features/requests/office.h"

#define DRAW_DAYS "<bf:draw ledger='leave' account='=applicant().id' amount='=days'/>"
#define LEAVE_PROCESS "process sketch(name=Leave rejectTo=initiator extension=`" DRAW_DAYS "`)\n"
#define LEAVE LEAVE_PROCESS "start > manager > end"

/* Publishes the sketch, and grants `li` 10 days. */
Site *leave_open(Site *site, const char *sketch);
Json *takes(Site *site, const char *days);
/* The same, approved by `manager`. */
Json *has_taken(Site *site, const char *days);
/* Of li's account, as "granted reserved spent available". */
const char *balance(Site *site);
