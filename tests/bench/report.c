#include "tests/bench/report.h"

#include <stdio.h>
#include <stdlib.h>

void series_add(Series *series, double value) {
    series->values[series->count++] = value;
}

static int compare_values(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

Spread series_spread(const Series *series) {
    Series sorted = *series;
    double *values = sorted.values;
    int count = sorted.count;
    qsort(values, count, sizeof(double), compare_values);
    return (Spread){values[0], (values[(count - 1) / 2] + values[count / 2]) / 2,
                    values[count - 1]};
}

Series series_ratio(const Series *dividend, const Series *divisor) {
    Series ratio = {0};
    for (int round = 0; round < MIN(dividend->count, divisor->count); round++) {
        series_add(&ratio, dividend->values[round] / divisor->values[round]);
    }
    return ratio;
}

void figures_add(Figures *figures, Measurement measurement) {
    Usage usage = measurement.usage;
    series_add(&figures->rate, measurement.jobs / usage.seconds);
    series_add(&figures->median_ms, measurement.median_ms);
    series_add(&figures->p99_ms, measurement.p99_ms);
    series_add(&figures->cpu_us, cpu_per_job_us(measurement));
    series_add(&figures->server_us, usage.server_us / measurement.jobs);
    series_add(&figures->database_us, usage.database_us / measurement.jobs);
    series_add(&figures->client_us, usage.client_us / measurement.jobs);
}

const char *format_number(Arena *arena, double value) {
    return arena_printf(arena, "%.*f", (value < 100) + (value < 10), value);
}

const char *format_series(Arena *arena, const Series *series) {
    if (!series->count) {
        return "–";
    }
    Spread spread = series_spread(series);
    return arena_printf(arena, "%s (%s–%s)", format_number(arena, spread.median),
                        format_number(arena, spread.lowest), format_number(arena, spread.highest));
}

const char *format_ratio(Arena *arena, const Series *dividend, const Series *divisor) {
    Series ratio = series_ratio(dividend, divisor);
    return format_series(arena, &ratio);
}

void report_row(const char *const *cells) {
    for (; *cells; cells++) {
        printf("| %s ", *cells);
    }
    puts("|");
}

void report_heading(const char *const *cells) {
    putchar('\n');
    report_row(cells);
    for (; *cells; cells++) {
        printf("|---");
    }
    puts("|");
}

void report_growth(Arena *arena, const char *label, const Series *before, const Series *after) {
    report_row(PARAMS(label, format_series(arena, before), format_series(arena, after),
                      format_ratio(arena, after, before)));
}
