/* One client, with a connection of its own. */
#pragma once

#include "tests/bench/bench.h"

typedef struct Worker {
    const Bench *bench;
    const Server *server;
    void *context;
    int number;
    Arena *arena; /* for one job */
    int socket;
    GString *buffer;
    GArray *latencies_us;
    bool is_untimed; /* its calls leave no latency */
} Worker;

void worker_open(Worker *worker, const Bench *bench, const Server *server);
void worker_close(Worker *worker);
/* `headers` are whole lines. Any other status ends the run. The answer lasts until the next call.
 */
const char *worker_send(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status);
/* Any status will do, and is returned: 0 if no answer came. */
int worker_try(Worker *worker, const char *headers, const char *method, const char *path,
               const char *body);
/* As worker_send, for a path under Backflow's /api/v1, with the answer parsed. */
const Json *worker_call(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status);
/* One figure of /metrics. */
double worker_read_metric(Worker *worker, const char *name);
void worker_record(Worker *worker, int64_t since_us);
/* The header of a user that bench_add_user has signed in. */
const char *worker_as(const Worker *worker, const char *user);
