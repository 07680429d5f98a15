/* A load generator for scripts/bench. It starts its own server and MariaDB in a temporary folder,
 * and talks only to those, on loopback. Any wrong answer ends the run, so it cannot count. */
#pragma once

#include <mysql.h>
#include <sys/types.h>

#include "engine/base/base.h"

typedef struct Settings {
    char *program;
    int clients;
    int rounds;
    int instances;     /* in each round of the mix */
    gboolean is_smoke; /* tiny sizes, to test the benchmark itself */
} Settings;

typedef struct Bench {
    Arena *arena; /* for the main thread */
    Settings settings;
    const char *folder;
    pid_t server;
    pid_t database;
    int port;
    const char *admin; /* the header that signs the admin in */
    double start_seconds;
    MYSQL *connection;
} Bench;

G_NORETURN G_GNUC_PRINTF(1, 2) void bench_fail(const char *format, ...);

/* server.c */
void bench_start(Bench *bench);
void bench_stop(Bench *bench);
/* Saves the user, and returns the header that signs them in. */
const char *bench_user(Bench *bench, const char *id);
void bench_publish(Bench *bench, const char *sketch);
MYSQL *bench_connect(const Bench *bench);
/* The first value of the result, or NULL. */
const char *bench_sql(Bench *bench, const char *statement);

/* worker.c: one client, with a thread and a connection of its own. */
typedef struct Worker {
    const Bench *bench;
    void *context;
    int number;
    Arena *arena; /* for one job */
    int socket;
    GString *buffer;
    GArray *latencies_us;
} Worker;

void worker_open(Worker *worker, const Bench *bench);
void worker_close(Worker *worker);
/* `path` is under /api/v1, and `headers` are whole lines. Any other status ends the run. */
const Json *worker_call(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status);
void worker_record(Worker *worker, int64_t since_us);

/* measure.c */
typedef struct Usage {
    double seconds;
    double server_us; /* CPU time */
    double database_us;
    double client_us;
} Usage;

typedef struct Measurement {
    Usage usage;
    double calls;
    double median_ms;
    double p99_ms;
} Measurement;

typedef void Job(Worker *worker, int index);

Usage usage_now(const Bench *bench);
Usage usage_since(const Bench *bench, Usage start);
/* Shares the jobs from 0 up to `count` among the clients. */
Measurement run_jobs(const Bench *bench, int clients, int count, Job *job, void *context);
/* Of the server and the database together, for each call. */
double cpu_per_call_us(Measurement measurement);
/* `field` is a line of /proc/PID/status, such as VmRSS. */
double memory_megabytes(pid_t process, const char *field);

enum {
    ROUNDS_MAX = 99
};

typedef struct Series {
    double values[ROUNDS_MAX];
    int count;
} Series;

void series_add(Series *series, double value);
/* It sorts the values. */
double series_median(Series *series);
/* Prints the median and the range. */
void report_series(const char *label, Series *series, int decimals);
void report(const char *label, double value, int decimals);

/* The workloads */
void run_mix(Bench *bench);
void run_correlation(Bench *bench);
void run_timers(Bench *bench);
void run_countersign(Bench *bench);

/* floor.c: durable single-row UPDATEs, the least that a command could cost. */
Measurement measure_floor(Bench *bench, int count);
