/* Runs the syncs, drops sign-ons that were never finished, and at each start encrypts under the
 * present key the settings that are under a former one. */
#include "backend/platform/keys/vault.h"
#include "backend/platform/server/alarm.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"
#include "backend/providers/stored.h"
#include "backend/providers/sync/schedule.h"

enum {
    PAUSE_MS = 60 * 1000
};

static bool rekey(Work *work, void *id, Error *error) {
    const Provider *provider = provider_read(work, id, error);
    return provider && (!provider->settings || provider_write(work, provider, error));
}

static bool start(Server *server, void **state, Error *error) {
    if (!server->router) {
        return true;
    }
    Arena *arena = error->arena;
    const AuditKey *key = audit_key_current(server, error);
    Sql *sql = sql_of(arena, "SELECT tenant, id, settings FROM id_provider");
    const Result *stored = key ? database_run(server->database, sql, error) : NULL;
    if (!stored) {
        return false;
    }
    LIST_EACH (const Row, row, stored->rows) {
        if (!vault_is_under(arena, key, row_text(row, "settings")) &&
            !work_run(server, arena, &(Caller){.tenant = row_text(row, "tenant")}, rekey,
                      (char *)row_text(row, "id"), error)) {
            return false;
        }
    }
    alarm_set(server, SYNC_ALARM, PAUSE_MS, sync_run_next, server);
    *state = server;
    return true;
}

static void stop(void *server) {
    if (server) {
        alarm_clear(server, SYNC_ALARM);
    }
}

static bool tidy(Server *server, Arena *arena, Error *error) {
    Sql *deletion =
        sql_of(arena, "DELETE FROM id_sign_on WHERE expires_at_ms < %ld", clock_now_ms());
    return tidy_delete(server, deletion, error);
}

const ServerService provider_service = {.start = start, .stop = stop, .tidy = tidy};
