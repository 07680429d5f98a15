/* Backflow's memory over ten minutes of contracts from 64 clients. */
#include <stdio.h>

#include "tests/bench/caseload.h"
#include "tests/bench/report.h"

enum {
    MINUTES = 10,
    CLIENTS = 64,
};

void run_soak(Bench *bench) {
    Arena *arena = bench->arena;
    double seconds = bench->settings.is_smoke ? 0 : 60;
    Caseload *contracts = caseload_open(bench, &BACKFLOW, &bench->backflow, &CONTRACT);
    report_heading(PARAMS("Minute", "commands", "memory, MB"));
    for (int minute = 1; minute <= MINUTES; minute++) {
        double commands = caseload_run(contracts, CLIENTS, seconds).jobs;
        report_row(
            PARAMS(arena_printf(arena, "%d", minute), format_number(arena, commands),
                   format_number(arena, memory_megabytes(bench->backflow.process, "VmRSS"))));
    }
    printf("\nEvery instance ended as it should: %d.\n", caseload_finish(contracts));
}
