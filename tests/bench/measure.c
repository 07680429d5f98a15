#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "tests/bench/bench.h"

/* User and system time of all its threads, as in /proc/PID/stat but not rounded to ticks. */
static double cpu_us(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        bench_fail("Process %d has ended.", process);
    }
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

Usage usage_now(const Bench *bench) {
    return (Usage){(double)g_get_monotonic_time() / G_USEC_PER_SEC, cpu_us(bench->server),
                   cpu_us(bench->database), cpu_us(getpid())};
}

Usage usage_since(const Bench *bench, Usage start) {
    Usage now = usage_now(bench);
    return (Usage){now.seconds - start.seconds, now.server_us - start.server_us,
                   now.database_us - start.database_us, now.client_us - start.client_us};
}

double cpu_per_call_us(Measurement measurement) {
    return (measurement.usage.server_us + measurement.usage.database_us) / measurement.calls;
}

double memory_megabytes(pid_t process, const char *field) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, field) : NULL;
    if (!line) {
        bench_fail("%s has no %s.", path, field);
    }
    return g_ascii_strtod(line + strlen(field) + 1, NULL) * 1024 / 1e6;
}

typedef struct Shift {
    Worker worker;
    GThread *thread;
    Job *job;
    atomic_int *next;
    int count;
} Shift;

static void *work(void *data) {
    Shift *shift = data;
    for (int index = (*shift->next)++; index < shift->count; index = (*shift->next)++) {
        shift->job(&shift->worker, index);
        arena_free(shift->worker.arena);
        shift->worker.arena = arena_new();
    }
    return NULL;
}

static int compare_latencies(const void *left, const void *right) {
    int64_t difference = *(const int64_t *)left - *(const int64_t *)right;
    return (difference > 0) - (difference < 0);
}

static double percentile_ms(const GArray *sorted_us, size_t percent) {
    size_t place = sorted_us->len * percent / 100;
    return (double)g_array_index(sorted_us, int64_t, place) / 1e3;
}

Measurement run_jobs(const Bench *bench, int clients, int count, Job *job, void *context) {
    Shift *shifts = ARENA_ARRAY(bench->arena, Shift, clients);
    atomic_int next = 0;
    Usage start = usage_now(bench);
    for (int number = 0; number < clients; number++) {
        Shift *shift = &shifts[number];
        *shift = (Shift){.job = job, .next = &next, .count = count};
        worker_open(&shift->worker, bench);
        shift->worker.context = context;
        shift->worker.number = number;
        shift->thread = g_thread_new("client", work, shift);
    }
    g_autoptr(GArray) latencies_us = g_array_new(false, false, sizeof(int64_t));
    for (int number = 0; number < clients; number++) {
        g_thread_join(shifts[number].thread);
        const GArray *own = shifts[number].worker.latencies_us;
        g_array_append_vals(latencies_us, own->data, own->len);
        worker_close(&shifts[number].worker);
    }
    Usage usage = usage_since(bench, start);
    g_array_sort(latencies_us, compare_latencies);
    return (Measurement){usage, latencies_us->len, percentile_ms(latencies_us, 50),
                         percentile_ms(latencies_us, 99)};
}

void series_add(Series *series, double value) {
    series->values[series->count++] = value;
}

static int compare_values(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

double series_median(Series *series) {
    qsort(series->values, series->count, sizeof(double), compare_values);
    return (series->values[(series->count - 1) / 2] + series->values[series->count / 2]) / 2;
}

void report_series(const char *label, Series *series, int decimals) {
    double median = series_median(series);
    printf("  %-52s %10.*f  (%.*f to %.*f)\n", label, decimals, median, decimals, series->values[0],
           decimals, series->values[series->count - 1]);
}

void report(const char *label, double value, int decimals) {
    printf("  %-52s %10.*f\n", label, decimals, value);
}
