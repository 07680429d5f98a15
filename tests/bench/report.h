/* Figures from several rounds, printed as Markdown tables. */
#pragma once

#include "tests/bench/measure.h"

enum {
    ROUNDS_MAX = 99
};

typedef struct Series {
    double values[ROUNDS_MAX];
    int count;
} Series;

typedef struct Spread {
    double lowest;
    double median;
    double highest;
} Spread;

void series_add(Series *series, double value);
Spread series_spread(const Series *series);
/* Round by round. */
Series series_ratio(const Series *dividend, const Series *divisor);

typedef struct Figures {
    Series rate;
    Series median_ms;
    Series p99_ms;
    Series cpu_us; /* for a job: the sum of the next two */
    Series server_us;
    Series database_us;
    Series client_us;
} Figures;

void figures_add(Figures *figures, Measurement measurement);

/* To three digits. */
const char *format_number(Arena *arena, double value);
/* The median, and the range in brackets. A dash where nothing was measured. */
const char *format_series(Arena *arena, const Series *series);
const char *format_ratio(Arena *arena, const Series *dividend, const Series *divisor);

/* `cells` end in NULL. */
void report_heading(const char *const *cells);
void report_row(const char *const *cells);
/* A row of a label, two series, and the second over the first. */
void report_growth(Arena *arena, const char *label, const Series *before, const Series *after);

/* chart.c */
typedef struct ChartRow {
    const char *label;
    Spread backflow;
    Spread flowable;
    double ratio;
} ChartRow;

/* Horizontal bars, a pair for each ChartRow. */
void chart_write(Arena *arena, const char *path, const char *title, List rows);
