/* Short verbs for tests of what comes from outside, and goes there. */
#pragma once

#include "tests/backend/features/requests/office.h"

/* An order waits an hour for `paid`, and is then shipped. */
#define ORDER                                                                                      \
    "start > receive:payment(message=paid) > ship > end\n"                                         \
    "boundary:overdue(on=payment timer=PT1H) > end:dropped"

Json *starts_order(Site *site, const char *key);
/* The message `paid`. `more` is further members of the body, or "". */
const char *payment(const char *key, const char *more);
Response pays(Site *site, const char *key, const char *more);
Json *as_it_stands(Site *site, const Json *instance);
/* The activities of the instance's open tasks, with spaces between. */
const char *open_steps(Site *site, const Json *instance);
size_t count_items(Site *site, const char *path);
/* How often timers, messages, signals and jobs have moved the tenant's instances. */
int64_t count_moves(Site *site);
/* Makes the tenant's timers, jobs and outbox rows due, unless somebody is working on them. */
void time_passes(Site *site);
/* A private site with that configuration file. */
Site *site_open_configured(const char *configuration);
const char *configuration_file(const char *configuration);
