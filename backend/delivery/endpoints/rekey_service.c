/* At each start, encrypts under the present key the endpoints that are stored plain or under a
 * former one. */
#include "backend/delivery/endpoints/endpoint.h"
#include "backend/platform/keys/vault.h"
#include "backend/platform/support/log.h"

static bool rekey(Work *work, void *name, Error *error) {
    const char *tenant = work->caller.tenant;
    const Result *found = endpoint_lock(work, name, error);
    if (!found || !result_row(found)) {
        return found;
    }
    const Endpoint *endpoint =
        endpoint_from_row(work->server, work->arena, tenant, result_row(found));
    if (endpoint->is_unreadable) {
        log_event(LOG_WARNING, "endpoint_unreadable", PARAMS("tenant", tenant, "endpoint", name));
        return true;
    }
    /* A key that was made by accident may be gone at the next start, and the secrets with it. */
    bool is_plain = string_equals(endpoint->secret, row_text(result_row(found), 4));
    return (is_plain && !audit_keys_fit_database(work->server)) ||
           endpoint_write(work, endpoint, error);
}

static bool start(Server *server, void **state G_GNUC_UNUSED, Error *error) {
    if (!server->router) {
        return true;
    }
    Arena *arena = error->arena;
    const AuditKey *key = audit_key_current(server, error);
    Sql *sql = sql_of(arena, "SELECT tenant, name, secret FROM re_endpoint");
    const Result *stored = key ? database_run(server->database, sql, error) : NULL;
    LIST_EACH (const Row, row, stored ? stored->rows : (List){0}) {
        if (!vault_is_under(arena, key, row_text(row, 2)) &&
            !work_run(server, arena, &(Caller){.tenant = row_text(row, 0)}, rekey,
                      (char *)row_text(row, 1), error)) {
            return false;
        }
    }
    return stored;
}

const ServerService rekey_service = {.start = start};
