#include "backend/database/migration_turn.h"

#include "backend/support/clock.h"
#include "backend/support/log.h"

enum {
    TURN_MS = 10 * 60 * 1000,
    PAUSE_MS = 200,
    ATTEMPTS_BETWEEN_NOTICES = 50,
    RETURN_ATTEMPTS_MAX = 10,
};

bool migration_turn_take(Connection *connection, Error *error) {
    for (int attempt = 1;; attempt++) {
        Sql *sql =
            sql_of(error->arena, "DELETE FROM ge_migration WHERE name = %s AND applied_at_ms < %ld",
                   MIGRATION_TURN, clock_now_ms() - TURN_MS);
        size_t claim = sql_statement(sql, "INSERT IGNORE INTO ge_migration VALUES (%s, %ld)",
                                     MIGRATION_TURN, clock_now_ms());
        const Result *results = connection_run(connection, sql, error);
        if (results ? results[claim].affected : error->type != &DATABASE_CONTENDED) {
            return results;
        }
        if (attempt % ATTEMPTS_BETWEEN_NOTICES == 0) {
            log_event(LOG_INFO, "waiting_for_migration", NULL);
        }
        g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
}

void migration_turn_give_back(Connection *connection) {
    Error ignored = {.arena = arena_new()};
    Sql *sql = sql_of(ignored.arena, "DELETE FROM ge_migration WHERE name = %s", MIGRATION_TURN);
    for (int attempt = 0;
         attempt < RETURN_ATTEMPTS_MAX && !connection_run(connection, sql, &ignored); attempt++) {
    }
    arena_free(ignored.arena);
}
