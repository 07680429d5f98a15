/* A load generator for scripts/bench. It starts its own servers and MariaDB in a temporary folder,
 * and talks only to those, on loopback. Any wrong answer ends the run, so it cannot count. */
#pragma once

#include <mysql.h>
#include <sys/types.h>

#include "engine/base/base.h"

#define BENCH_PASSWORD "a password for the benchmark"

typedef struct Settings {
    char *program;
    char *peer;  /* the script that runs Flowable; NULL leaves it out */
    char *chart; /* the SVG file to write, or NULL */
    char *only;  /* the name of one script or dimension, or NULL for all */
    int clients; /* 0 for each of the usual numbers */
    int rounds;
    double round_seconds;
    double minutes;
    int copies; /* of each request, in `records` */
    int warm_up_requests;
    int buffer_pool_mebibytes; /* 0 keeps the default */
    gboolean pauses;
    gboolean is_smoke; /* tiny sizes, to test the benchmark itself */
} Settings;

typedef struct Server {
    pid_t process;
    int port;
    const char *log;
    double start_seconds;
} Server;

typedef struct Bench {
    Arena *arena; /* for the main thread */
    Settings settings;
    const char *folder;
    const char *socket; /* of MariaDB */
    Server backflow;
    pid_t database;
    MYSQL *connection;
    const char *admin;    /* the header that signs the admin in */
    GHashTable *sign_ins; /* the same, by user */
} Bench;

G_NORETURN G_GNUC_PRINTF(1, 2) void bench_fail(const char *format, ...);

/* server.c */
/* Runs `command` until its log has `ready` and a port. */
Server server_start(Bench *bench, const char *const *command, const char *ready);
/* Returns its wait status. */
int server_stop(const Server *server);
/* With no `database`, it starts a MariaDB of its own. */
Server backflow_start(Bench *bench, const char *database);
/* `field` is a line of /proc/PID/status, such as VmRSS. */
double memory_megabytes(pid_t process, const char *field);
/* VmHWM begins anew. */
void memory_forget_peak(pid_t process);

/* site.c: a new Backflow and its MariaDB. */
Bench *bench_start(Settings settings);
void bench_stop(Bench *bench);
/* Between a long preparation and the rounds. With --pause, it waits for a line of input. */
void bench_pause(const Bench *bench);
/* Saves the user and signs them in, unless that was done before. */
void bench_add_user(Bench *bench, const char *id);
void bench_publish(Bench *bench, const char *sketch);
MYSQL *bench_connect(const Bench *bench);
/* The caller frees it. NULL for a statement that gives no rows. */
MYSQL_RES *bench_query(Bench *bench, const char *statement);
/* The first value of the result, or NULL. */
const char *bench_sql(Bench *bench, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Ends the run unless the query gives that number. */
void bench_expect_count(Bench *bench, int64_t expected, const char *what, const char *query);

/* The workloads */
void run_commands(Bench *bench);
void run_start(Bench *bench);
void run_million(Bench *bench);
void run_records(Bench *bench);
void run_queries(Bench *bench);
void run_visits(Bench *bench);
void run_tabs(Bench *bench);
void run_soak(Bench *bench);
void run_correlation(Bench *bench);
void run_timers(Bench *bench);
void run_countersign(Bench *bench);
void run_forms(Bench *bench);
void run_replay(Bench *bench);
void run_growth(Bench *bench);
void run_strain(Bench *bench);
