/* Requests for any row of the route table that aim at a company's things. They are made from the
 * row's path and shapes, so a new route is covered as soon as it exists. */
#pragma once

#include "backend/http/route.h"
#include "tests/backend/access/strangers/company.h"

typedef struct Attempt {
    const char *path; /* for the client, with its query */
    const char *body; /* may be NULL */
    const char *id;   /* in the first place of the path; NULL if that has none */
    /* The same with ids of that form which name nothing. The path is NULL if there are none. */
    const char *decoy_path;
    const char *decoy_body;
} Attempt;

/* An id of the same form that names nothing. */
const char *decoy_of(const char *id);

/* Of Attempt. */
List attempts_on(const Company *company, const RouteTable *table, const Route *route);
