/* Requests for any row of the route table that aim at a company's things. They are made from the
 * row's path and shapes, so a new route is covered as soon as it exists. */
#pragma once

#include "backend/http/route.h"
#include "tests/backend/strangers/company.h"

typedef struct Attempt {
    const char *path;       /* for the client, with its query */
    const char *body;       /* may be NULL */
    const char *id;         /* in the first place of the path; NULL if that has none */
    const char *decoy_path; /* the same with an id of that form which names nothing; or NULL */
} Attempt;

/* Of Attempt. */
List attempts_on(const Company *company, const RouteTable *table, const Route *route);
