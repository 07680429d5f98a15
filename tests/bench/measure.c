#include "tests/bench/measure.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* User and system time of all its threads, as in /proc/PID/stat but not rounded to ticks. */
static double cpu_us(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        bench_fail("Process %d has ended.", process);
    }
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static double seconds_now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

Usage usage_now(const Bench *bench, const Server *server) {
    return (Usage){seconds_now(), cpu_us(server->process), cpu_us(bench->database),
                   cpu_us(getpid())};
}

Usage usage_since(const Bench *bench, const Server *server, Usage start) {
    Usage now = usage_now(bench, server);
    return (Usage){now.seconds - start.seconds, now.server_us - start.server_us,
                   now.database_us - start.database_us, now.client_us - start.client_us};
}

double cpu_per_job_us(Measurement measurement) {
    return (measurement.usage.server_us + measurement.usage.database_us) / measurement.jobs;
}

static int compare_latencies(const void *left, const void *right) {
    int64_t difference = *(const int64_t *)left - *(const int64_t *)right;
    return (difference > 0) - (difference < 0);
}

double percentile_ms(GArray *latencies_us, size_t percent) {
    if (!latencies_us->len) {
        return 0;
    }
    g_array_sort(latencies_us, compare_latencies);
    size_t place = latencies_us->len * percent / 100;
    return (double)g_array_index(latencies_us, int64_t, place) / 1e3;
}

Crew crew_open(Bench *bench, const Server *server, int size) {
    Crew crew = {.bench = bench, .server = server, .workers = g_new(Worker, size), .size = size};
    for (int number = 0; number < size; number++) {
        worker_open(&crew.workers[number], bench, server);
        crew.workers[number].number = number;
    }
    crew.start = usage_now(bench, server);
    return crew;
}

typedef struct Shift {
    Worker *worker;
    GThread *thread;
    Job *job;
    atomic_int *next;
    int count;
} Shift;

static void *work(void *data) {
    Shift *shift = data;
    Worker *worker = shift->worker;
    for (int index = (*shift->next)++; index < shift->count; index = (*shift->next)++) {
        shift->job(worker, index);
        arena_free(worker->arena);
        worker->arena = arena_new();
    }
    return NULL;
}

void crew_run(Crew *crew, int count, Job *job, void *context) {
    Shift *shifts = g_new(Shift, crew->size);
    atomic_int next = 0;
    for (int number = 0; number < crew->size; number++) {
        Shift *shift = &shifts[number];
        *shift =
            (Shift){.worker = &crew->workers[number], .job = job, .next = &next, .count = count};
        shift->worker->context = context;
        shift->thread = g_thread_new("client", work, shift);
    }
    for (int number = 0; number < crew->size; number++) {
        g_thread_join(shifts[number].thread);
    }
    g_free(shifts);
    crew->job_count += count;
}

double crew_seconds(const Crew *crew) {
    return seconds_now() - crew->start.seconds;
}

Measurement crew_close(Crew *crew) {
    double seconds = crew_seconds(crew);
    bench_sql(crew->bench, "SET GLOBAL innodb_max_purge_lag_wait = 0");
    Usage usage = usage_since(crew->bench, crew->server, crew->start);
    usage.seconds = seconds;
    g_autoptr(GArray) latencies_us = g_array_new(false, false, sizeof(int64_t));
    for (int number = 0; number < crew->size; number++) {
        const GArray *own = crew->workers[number].latencies_us;
        g_array_append_vals(latencies_us, own->data, own->len);
        worker_close(&crew->workers[number]);
    }
    g_free(crew->workers);
    return (Measurement){usage, crew->job_count, percentile_ms(latencies_us, 50),
                         percentile_ms(latencies_us, 99)};
}

Measurement run_jobs(Bench *bench, int clients, int count, Job *job, void *context) {
    Crew crew = crew_open(bench, &bench->backflow, clients);
    crew_run(&crew, count, job, context);
    return crew_close(&crew);
}
