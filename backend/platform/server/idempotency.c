#include "backend/platform/server/idempotency.h"

#include <string.h>

#include "backend/http/multipart.h"
#include "backend/http/request.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"

static const ErrorType KEY_REUSED = {
    "idempotency_key_reused",
    ERROR_REFUSED,
    {"This Idempotency-Key was already used for another request.",
     "该 Idempotency-Key 已用于另一个请求。"},
    {"Use a new key for each new request.", "每个新请求请使用新的键。"}};

enum {
    KEY_BYTES_MAX = 255
};

/* A form counts by its parts, since a client draws a new boundary for each try. */
static const char *digest_of_request(const Request *request, const char *key) {
    Arena *arena = request->arena;
    List parts = multipart_read(arena, request_header(request, "Content-Type"), request->body);
    const char *digest =
        digest_of_parts(arena, PARAMS(key, request->path, json_print(arena, request->query)),
                        request->body.data, parts.count ? 0 : request->body.length);
    LIST_EACH (const FormPart, part, parts) {
        const char *name = part->name ? part->name : "";
        const char *file_name = part->file_name ? part->file_name : "";
        digest = digest_of_parts(arena, PARAMS(digest, name, file_name), part->bytes.data,
                                 part->bytes.length);
    }
    return digest;
}

bool idempotency_read(Request *request, Error *error) {
    const char *key = request_header(request, "Idempotency-Key");
    const Caller *caller = &request->caller;
    if (string_is_empty(key) || !caller->user || !string_equals(request->method, "POST")) {
        return true;
    }
    if (strlen(key) > KEY_BYTES_MAX) {
        return field_refuse("Idempotency-Key",
                            (Text){"at most 255 bytes long", "不超过 255 字节的文本"}, error);
    }
    Arena *arena = request->arena;
    const char *via = caller->via ? caller->via : "";
    request->idempotency = (Idempotency){
        digest_of_parts(arena, PARAMS(caller->tenant, caller->user, via, key), NULL, 0),
        digest_of_request(request, key)};
    return true;
}

Idempotency idempotency_of(Arena *arena, const char *tenant, const char *owner, const char *key,
                           const char *content) {
    return (Idempotency){digest_of_parts(arena, PARAMS(tenant, owner ? owner : "", key), NULL, 0),
                         digest_of_parts(arena, PARAMS(key, content), NULL, 0)};
}

bool idempotency_pin(Request *request, int64_t *id, int64_t *at_ms, Error *error) {
    const Idempotency whole = request->idempotency;
    if (!whole.id) {
        return true;
    }
    Arena *arena = request->arena;
    const char *tenant = request->caller.tenant;
    /* The row is this very request's, so a failure does not use up the key. */
    const Idempotency pin = idempotency_of(arena, tenant, whole.id, whole.request, "");
    SqlRows rows = {.tail = "ON DUPLICATE KEY UPDATE id = id RETURNING body, created_at_ms"};
    idempotency_add_row(arena, &rows, tenant, pin, 200, id_format(arena, *id));
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    const Result *first = database_run(request->server->database, sql, error);
    if (first) {
        *id = row_integer(result_row(first), 0);
        *at_ms = row_integer(result_row(first), 1);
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
        if (!string_equals(row_text(row, 0), key.id)) {
            continue;
        }
        if (!string_equals(row_text(row, 1), key.request)) {
            return error_raise(error, &KEY_REUSED, NULL);
        }
        *status = (int)row_integer(row, 2);
        *body = row_text(row, 3);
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
