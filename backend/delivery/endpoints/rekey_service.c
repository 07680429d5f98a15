/* At each start, encrypts under the present key the endpoints that are stored plain or under a
 * former one. */
#include "backend/delivery/endpoints/endpoint.h"
#include "backend/platform/keys/vault.h"
#include "backend/platform/support/log.h"

static bool rekey(Work *work, void *name, Error *error) {
    const char *tenant = work->caller.tenant;
    const Endpoint *endpoint = NULL;
    if (!endpoint_read(work, name, true, &endpoint, error) || !endpoint) {
        return !error->type;
    }
    if (endpoint->is_unreadable) {
        log_event(LOG_WARNING, "endpoint_unreadable", PARAMS("tenant", tenant, "endpoint", name));
        return true;
    }
    /* A key that was made by accident may be gone at the next start, and the secrets with it. */
    return (endpoint->is_plain && !audit_keys_fit_database(work->server)) ||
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
        if (!vault_is_under(arena, key, row_text(row, "secret")) &&
            !work_run(server, arena, &(Caller){.tenant = row_text(row, "tenant")}, rekey,
                      (char *)row_text(row, "name"), error)) {
            return false;
        }
    }
    return stored;
}

const ServerService rekey_service = {.start = start};
