/* A tenant with one of everything that a route can name. */
#pragma once

#include "tests/backend/harness/site.h"

/* In all that only those who take part in its requests, or who have a role, may read. */
#define SECRET_MARK "classified"
/* In all that each of its people may read: the names of people, groups and processes. */
#define INTERNAL_MARK "in-house"

typedef struct Company {
    Site *site;
    List secret_ids; /* of requests, tasks, jobs, drafts and the like */
    List known_ids;  /* of people and processes, which its own people may know */
    List part_ids;   /* of what lies within another thing, such as an attachment */
    Json *members;   /* a value that names something of the company's, for each usual member */
    List instance_ids;
} Company;

Company *company_open(void);
/* Each row that the database has of it, as "table: values". With `of_requests`, only the rows of
 * its present requests. */
List company_rows(const Company *company, bool of_requests);
