#include "backend/platform/database/migration_turn.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

enum {
    TURN_MS = 10 * 60 * 1000,
    PAUSE_MS = 200,
    ATTEMPTS_BETWEEN_NOTICES = 50,
    RETURN_ATTEMPTS_MAX = 10,
};

int64_t migration_turn_take(Connection *connection, Error *error) {
    for (int attempt = 1;; attempt++) {
        int64_t now_ms = clock_now_ms();
        Sql *sql =
            sql_of(error->arena, "DELETE FROM ge_migration WHERE name = %s AND applied_at_ms < %ld",
                   MIGRATION_TURN, now_ms - TURN_MS);
        size_t claim = sql_statement(sql, "INSERT IGNORE INTO ge_migration VALUES (%s, %ld)",
                                     MIGRATION_TURN, now_ms);
        const Result *results = connection_run(connection, sql, error);
        if (results && results[claim].affected) {
            return now_ms;
        }
        if (!results && error->type != &DATABASE_CONTENDED) {
            return 0;
        }
        if (attempt % ATTEMPTS_BETWEEN_NOTICES == 0) {
            log_event(LOG_INFO, "waiting_for_migration",
                      PARAMS("hint", "if the server that migrates has died, its turn lapses within"
                                     " ten minutes"));
        }
        g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
}

void migration_turn_give_back(Connection *connection, int64_t taken_at_ms) {
    Error error = {.arena = arena_new()};
    Sql *sql =
        sql_of(error.arena, "DELETE FROM ge_migration WHERE name = %s AND applied_at_ms = %ld",
               MIGRATION_TURN, taken_at_ms);
    bool is_returned = false;
    for (int attempt = 0; !is_returned && attempt < RETURN_ATTEMPTS_MAX; attempt++) {
        is_returned = connection_run(connection, sql, &error);
    }
    if (!is_returned) {
        log_failure(LOG_WARNING, "migration_turn_not_returned", &error, NULL);
    }
    arena_free(error.arena);
}
