#include "backend/http/traffic.h"

#include <stdatomic.h>

static const int64_t BOUNDS_US[] = {1000,   2500,   5000,   10000,   25000,   50000,
                                    100000, 250000, 500000, 1000000, 5000000, INT64_MAX};

enum {
    STATUS_COUNT = 600,
    BUCKET_COUNT = G_N_ELEMENTS(BOUNDS_US),
};

static atomic_long by_status[STATUS_COUNT];
static atomic_long by_duration[BUCKET_COUNT];
static atomic_long total_us;

void traffic_count(int status, int64_t duration_us) {
    size_t bucket = 0;
    while (duration_us > BOUNDS_US[bucket]) {
        bucket++;
    }
    by_status[status % STATUS_COUNT]++;
    by_duration[bucket]++;
    total_us += duration_us;
}

void traffic_report(GString *metrics) {
    g_string_append(metrics, "# HELP backflow_http_requests_total Requests answered, by status.\n"
                             "# TYPE backflow_http_requests_total counter\n");
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (by_status[status]) {
            g_string_append_printf(metrics, "backflow_http_requests_total{status=\"%d\"} %ld\n",
                                   status, (long)by_status[status]);
        }
    }
    g_string_append(metrics, "# HELP backflow_http_request_seconds Time taken to answer.\n"
                             "# TYPE backflow_http_request_seconds histogram\n");
    long count = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        g_autofree char *bound = i + 1 < BUCKET_COUNT
                                     ? g_strdup_printf("%g", (double)BOUNDS_US[i] / 1e6)
                                     : g_strdup("+Inf");
        count += by_duration[i];
        g_string_append_printf(metrics, "backflow_http_request_seconds_bucket{le=\"%s\"} %ld\n",
                               bound, count);
    }
    g_string_append_printf(metrics,
                           "backflow_http_request_seconds_sum %.6f\n"
                           "backflow_http_request_seconds_count %ld\n",
                           (double)total_us / 1e6, count);
}
