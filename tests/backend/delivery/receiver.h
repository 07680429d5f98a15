/* An HTTP server on loopback that keeps what it is sent. It ends with the test. */
#pragma once

#include "tests/backend/harness/harness.h"

typedef struct Received {
    const char *body;
    const Json *json;
    const Json *headers; /* by their names in lower case */
    int status;          /* that it was answered with */
} Received;

typedef struct Receiver Receiver;

/* Starts one that answers 200, and registers it. `more` is further members of the endpoint. */
Receiver *receiver_register(Site *site, const char *name, const char *more);
const char *receiver_url(const Receiver *receiver);
const char *receiver_secret(const Receiver *receiver);
/* From now on. With status 0, each request waits until another status is set. */
void receiver_answers(Receiver *receiver, int status, const char *body);
/* One more header line in each answer. */
void receiver_adds_header(Receiver *receiver, const char *line);

/* All that has come, also what still waits for its answer. */
size_t receiver_count(Receiver *receiver);
/* Waits until there is one of that index. */
const Received *received(Receiver *receiver, size_t index);
/* That member of each body that was answered with 200, with spaces between. */
const char *accepted(Receiver *receiver, const char *path);
