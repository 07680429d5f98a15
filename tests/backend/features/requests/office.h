/* Short verbs for tests of requests and tasks. A person is created when first named. */
#pragma once

#include "tests/backend/harness/harness.h"

/* Publishes a sketch (tests/support/model_sketch.h) under the import profile, in a new tenant. */
Site *office_open(const char *sketch);
void office_publish(Site *site, const char *sketch);
Client *person(Site *site, const char *id);

/* As the person `li`. `more` is further members of the body, or "". Returns the Instance. */
Json *starts(Site *site, const char *more);
/* "/instances/ID" and `rest`. */
const char *at_instance(const Json *instance, const char *rest);
/* "/tasks/ID" and `rest`, for the instance's open task of that activity or assignee. */
const char *at_task(const Json *instance, const char *step, const char *rest);
/* The person of that id acts on their task, with success. Returns the Instance. */
Json *does(Site *site, const Json *instance, const char *user, const char *action,
           const char *body);
Json *fetched(Client *client, const char *path);
/* That member of each item of a list, with spaces between. */
const char *listed(Client *client, const char *path, const char *member);

#define expect_text(actual, wanted) cr_assert_str_eq(actual, wanted)

/* A POST that runs beside others. */
typedef struct Posting {
    Client *client;
    const char *path;
    const char *body;
    Response response;
} Posting;

/* Sends each on a thread and connection of its own, and waits for all. */
void send_together(Posting *calls, size_t count);
size_t count_status(const Posting *calls, size_t count, int status);
