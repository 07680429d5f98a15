/* From the command to the first moment of serving, on a running MariaDB that has the tables. */
#include "tests/bench/report.h"
#include "tests/bench/script.h"

void run_start(Bench *bench) {
    Arena *arena = bench->arena;
    const char *database = arena_printf(arena, "mariadb://root@/backflow?socket=%s", bench->socket);
    Series backflow_s = {0};
    Series flowable_s = {0};
    if (bench->settings.peer) {
        Server maker_of_tables = flowable_start(bench);
        server_stop(&maker_of_tables);
    }
    for (int round = 0; round < bench->settings.rounds; round++) {
        Server server = backflow_start(bench, database);
        series_add(&backflow_s, server.start_seconds);
        server_stop(&server);
        if (bench->settings.peer) {
            server = flowable_start(bench);
            series_add(&flowable_s, server.start_seconds);
            server_stop(&server);
        }
    }
    report_heading(PARAMS("", "Backflow", "Flowable"));
    report_row(PARAMS("Time to start, s", format_series(arena, &backflow_s),
                      format_series(arena, &flowable_s)));
}
