#include "tests/backend/app/upkeep.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

Outcome run_on(const Site *site, const char *const *words) {
    List call = {0};
    for (; *words; words++) {
        list_append(test_arena(), &call, *words);
    }
    list_append(test_arena(), &call, TEXT("--data=%s", site->folder));
    list_append(test_arena(), &call, TEXT("--db=%s", site->database_url));
    return run_backflow((const char *const *)call.items);
}

const char *expect_exit(Outcome outcome, int status, const char *words) {
    cr_assert(outcome.status == status && strstr(outcome.errors, words), "exit %d: %s%s",
              outcome.status, outcome.output, outcome.errors);
    return outcome.output;
}

Site *site_open_blank(void) {
    Site *site = site_open_private(NULL);
    site_stop(site, SIGTERM);
    Sql *sql = sql_of(test_arena(), "DROP DATABASE ");
    sql_add_name(sql, site_text(site, "SELECT DATABASE()"));
    site_run(site, sql);
    g_clear_pointer(&site->connection, connection_close);
    remove(TEXT("%s/audit.key", site->folder));
    return site;
}
