/* Runs jobs on several clients at once, and says what that took. */
#pragma once

#include "tests/bench/worker.h"

typedef struct Usage {
    double seconds;
    double server_us; /* CPU time */
    double database_us;
    double client_us;
} Usage;

typedef struct Measurement {
    Usage usage;
    double jobs;
    double median_ms;
    double p99_ms;
} Measurement;

typedef void Job(Worker *worker, int index);

Usage usage_now(const Bench *bench, const Server *server);
Usage usage_since(const Bench *bench, const Server *server, Usage start);

/* Clients that keep their connections from one run to the next. */
typedef struct Crew {
    Bench *bench;
    const Server *server;
    Worker *workers;
    int size;
    int job_count;
    Usage start;
} Crew;

Crew crew_open(Bench *bench, const Server *server, int size);
/* Shares the jobs from 0 up to `count` among the clients. */
void crew_run(Crew *crew, int count, Job *job, void *context);
double crew_seconds(const Crew *crew);
/* Of all its runs. The CPU time includes the purge that they left MariaDB to do. */
Measurement crew_close(Crew *crew);

/* One run of a crew, on Backflow. */
Measurement run_jobs(Bench *bench, int clients, int count, Job *job, void *context);
/* Of the server and the database together. */
double cpu_per_job_us(Measurement measurement);
/* Sorts them. */
double percentile_ms(GArray *latencies_us, size_t percent);

/* floor.c: durable single-row UPDATEs, the least that a command could cost. Their client stands
 * where a server stands for a command, so its CPU time is given as the server's. */
Measurement measure_floor(Bench *bench, int clients);
