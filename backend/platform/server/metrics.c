#include "backend/platform/server/metrics.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

void metrics_add_gauge(GString *metrics, const char *name, const char *help, double value) {
    g_string_append_printf(metrics, "# HELP %s %s\n# TYPE %s gauge\n%s %.15g\n", name, help, name,
                           name, value);
}

void metrics_add_process(GString *metrics) {
    g_autofree char *sizes = NULL; /* in pages: all, resident, and others */
    if (g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL)) {
        metrics_add_gauge(metrics, "process_resident_memory_bytes", "Memory in use.",
                          g_ascii_strtod(strchr(sizes, ' '), NULL) * getpagesize());
    }
    g_string_append_printf(metrics,
                           "# HELP process_cpu_seconds_total CPU time used.\n"
                           "# TYPE process_cpu_seconds_total counter\n"
                           "process_cpu_seconds_total %.3f\n",
                           (double)clock() / CLOCKS_PER_SEC);
}
