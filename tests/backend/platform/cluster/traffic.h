/* Clerks who take requests from start to end, with a reject on the way. Each command goes to the
 * next server, and is sent again with the same Idempotency-Key until one of them answers. Every
 * request also has a job, a timer and an event, which go to a receiver on loopback. */
#pragma once

#include "tests/backend/platform/cluster/cluster.h"

typedef struct Traffic Traffic;

/* A call that a killed server was making is made again some seconds after `call_timeout_ms`. */
Traffic *traffic_start(const Cluster *cluster, int call_timeout_ms);
/* Waits until that many more commands have been acknowledged. */
void traffic_await(Traffic *traffic, int command_count);

typedef struct Tally {
    int commands;
    int retries;
    int repeated_calls; /* jobs and events that reached the receiver a second time */
} Tally;

/* Lets the clerks finish. It fails the test unless they always read their own writes on another
 * server, each command, job and timer took effect exactly once, and each event arrived. */
Tally traffic_finish(Traffic *traffic);
