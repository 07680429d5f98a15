#include "backend/platform/server/idempotency.h"

#include "backend/platform/server/work.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"

static const ErrorType KEY_REUSED = {
    "idempotency_key_reused",
    ERROR_REFUSED,
    {"This Idempotency-Key was already used for another request.",
     "该 Idempotency-Key 已用于另一个请求。"},
    {"Use a new key for each new request.", "每个新请求请使用新的键。"}};

Idempotency idempotency_of(Arena *arena, const char *tenant, const char *owner, const char *key,
                           const char *content) {
    return (Idempotency){digest_of_parts(arena, PARAMS(tenant, owner ? owner : "", key), NULL, 0),
                         digest_of_parts(arena, PARAMS(key, content), NULL, 0)};
}

bool idempotency_pin(Work *work, int64_t *id, int64_t *at_ms, Error *error) {
    const Idempotency whole = work->idempotency;
    if (!whole.id) {
        return true;
    }
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    /* The row is this very request's, so a failure does not use up the key. */
    const Idempotency pin = idempotency_of(arena, tenant, whole.id, whole.request, "");
    SqlRows rows = {.tail = "ON DUPLICATE KEY UPDATE id = id RETURNING body, created_at_ms"};
    idempotency_add_row(arena, &rows, tenant, pin, 200, id_format(arena, *id));
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    const Result *first = database_run(work->server->database, sql, error);
    if (first) {
        *id = row_integer(result_row(first), "body");
        *at_ms = row_integer(result_row(first), "created_at_ms");
    }
    return first;
}

size_t idempotency_add_lookup(Sql *sql, List ids) {
    size_t index =
        sql_statement(sql, "SELECT id, request, status, body FROM ge_idempotency WHERE id IN ");
    sql_add_strings(sql, ids);
    return index;
}

bool idempotency_find_answer(const Result *result, Idempotency key, int *status, const char **body,
                             Error *error) {
    LIST_EACH (const Row, row, result->rows) {
        if (!string_equals(row_text(row, "id"), key.id)) {
            continue;
        }
        if (!string_equals(row_text(row, "request"), key.request)) {
            return error_raise(error, &KEY_REUSED, NULL);
        }
        *status = (int)row_integer(row, "status");
        *body = row_text(row, "body");
    }
    return true;
}

void idempotency_add_row(Arena *arena, SqlRows *rows, const char *tenant, Idempotency key,
                         int status, const char *body) {
    rows->head =
        "INSERT INTO ge_idempotency (id, tenant, request, status, body, created_at_ms) VALUES";
    sql_add(sql_row(arena, rows), "(%s, %s, %s, %d, %s, %ld)", key.id, tenant, key.request, status,
            body, clock_now_ms());
}

bool idempotency_recall(Database *database, Arena *arena, Idempotency key, int *status,
                        const char **body, Error *error) {
    Sql *sql = sql_new(arena);
    idempotency_add_lookup(sql, list_of_one(arena, key.id));
    const Result *result = database_run(database, sql, error);
    return result && idempotency_find_answer(result, key, status, body, error);
}

bool idempotency_remember(Work *work, Idempotency key, int status, const char *body, Error *error) {
    SqlRows rows = {0};
    idempotency_add_row(work->arena, &rows, work->caller.tenant, key, status, body);
    Sql *sql = sql_new(work->arena);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}
