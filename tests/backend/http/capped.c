#include "tests/backend/http/capped.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum {
    CPU_SECONDS_MAX = 60,
    MEBIBYTES_MAX = 1024,
};

static const int64_t TEBIBYTE_IN_KIB = (int64_t)1 << 30;

static double cpu_ms_at_beginning;
static int64_t kib_at_beginning;

static int64_t status_kib(const Site *site, const char *name) {
    const char *status = read_file(TEXT("/proc/%d/status", site->process));
    return g_ascii_strtoll(strstr(status, name) + strlen(name), NULL, 10);
}

static void cap(const Site *site, int resource, rlim_t limit) {
    cr_assert_eq(prlimit(site->process, resource, &(struct rlimit){limit, limit}, NULL), 0);
}

/* AddressSanitizer maps terabytes that it never touches, so it has to keep the cap itself. */
Site *site_open_capped_with(Site *(*open)(const char *const *), const char *const *arguments) {
    g_setenv("ASAN_OPTIONS",
             TEXT("%s:quarantine_size_mb=16:hard_rss_limit_mb=%d", g_getenv("ASAN_OPTIONS"),
                  MEBIBYTES_MAX),
             true);
    Site *site = open(arguments);
    cap(site, RLIMIT_CPU, CPU_SECONDS_MAX);
    if (status_kib(site, "VmSize:") < TEBIBYTE_IN_KIB) {
        cap(site, RLIMIT_DATA, (rlim_t)MEBIBYTES_MAX << 20);
    }
    return site;
}

Site *site_open_capped(void) {
    return site_open_capped_with(site_open_private, PARAMS("--threads", "16"));
}

static double cpu_ms(const Site *site) {
    clockid_t clock = 0;
    struct timespec used = {0};
    cr_assert(clock_getcpuclockid(site->process, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

void meter_begin(const Site *site) {
    FILE *references = fopen(TEXT("/proc/%d/clear_refs", site->process), "we");
    cr_assert(references);
    fputs("5", references); /* which forgets the peak of memory */
    fclose(references);
    cpu_ms_at_beginning = cpu_ms(site);
    kib_at_beginning = status_kib(site, "VmRSS:");
}

void expect_growth_below(const Site *site, int64_t mebibytes) {
    int64_t growth = (status_kib(site, "VmHWM:") - kib_at_beginning) / 1024;
    fprintf(stderr, "%-44s grew by %ld MiB\n", criterion_current_test->name, growth);
    cr_assert_lt(growth, mebibytes);
}

Response meter_end(const Site *site, const char *what, Response response) {
    cr_assert(response.status, "No answer to %s:\n%s", what, site_output(site));
    fprintf(stderr, "%-44s %d %6.0f ms of CPU %5ld MiB\n", what, response.status,
            cpu_ms(site) - cpu_ms_at_beginning, status_kib(site, "VmHWM:") >> 10);
    return response;
}

void reload_directory(Site *site) {
    const char *sheet = "Id,Name\nall,All\n";
    expect_status(
        http_send(site->admin, "POST", "/departments/import", "text/csv", sheet, strlen(sheet)),
        200);
}
