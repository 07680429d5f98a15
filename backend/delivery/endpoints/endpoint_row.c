/* An endpoint's row. Its URL, secret and headers are encrypted, since each can be a credential. The
 * last two are bound to the URL, so that a writer of the table cannot have them sent elsewhere. */
#include "backend/delivery/endpoints/endpoint.h"
#include "backend/platform/keys/vault.h"

#define URL_PLACE(tenant, endpoint) PARAMS("endpoint-url", tenant, (endpoint)->name)
#define PLACE(what, tenant, endpoint)                                                              \
    PARAMS(what, tenant, (endpoint)->name, (endpoint)->url ? (endpoint)->url : "")

static const ErrorType ENDPOINT_UNREADABLE = {
    "endpoint_unreadable",
    ERROR_CONFLICT,
    {"The URL, secret and headers of the endpoint “{name}” cannot be decrypted with this server's "
     "audit keys.",
     "本服务器的审计密钥无法解密接口“{name}”的地址、密钥和请求头。"},
    {"Start the server with the audit key that it was saved under. If that is lost, save the "
     "endpoint with its `url`, `headers` and `secret` or `newSecret`, or remove and add it again.",
     "请使用保存该接口时的审计密钥启动服务器。若密钥已丢失，请连同 url、headers 以及 secret 或 "
     "newSecret 一起重新保存，或删除后重新添加。"}};

Endpoint *endpoint_from_row(const Server *server, Arena *arena, const char *tenant,
                            const Row *row) {
    Endpoint *endpoint = ARENA_NEW(arena, Endpoint);
    *endpoint = (Endpoint){.name = row_text(row, "name"),
                           .broker = row_text(row, "broker"),
                           .destination = row_text(row, "destination"),
                           .events = row_strings(arena, row, "events"),
                           .timeout_ms = (int)row_integer(row, "timeout_ms"),
                           .is_paused = row_bool(row, "is_paused")};
    const char *headers = NULL;
    if (vault_decrypt(server, arena, URL_PLACE(tenant, endpoint), row_text(row, "url"),
                      &endpoint->url) &&
        vault_decrypt(server, arena, PLACE("endpoint-secret", tenant, endpoint),
                      row_text(row, "secret"), &endpoint->secret) &&
        vault_decrypt(server, arena, PLACE("endpoint-headers", tenant, endpoint),
                      row_text(row, "headers"), &headers)) {
        endpoint->headers = json_parse_stored(arena, headers);
        endpoint->is_plain = string_equals(endpoint->secret, row_text(row, "secret"));
    } else {
        endpoint->is_unreadable = true;
        endpoint->url = endpoint->secret = NULL;
    }
    return endpoint;
}

bool endpoint_check_readable(const Endpoint *endpoint, Error *error) {
    return !endpoint->is_unreadable ||
           error_raise(error, &ENDPOINT_UNREADABLE, PARAMS("name", endpoint->name));
}

const char *endpoint_headers_text(Arena *arena, const Endpoint *endpoint) {
    return endpoint->headers ? json_print(arena, endpoint->headers) : "{}";
}

bool endpoint_write(Work *work, const Endpoint *endpoint, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    const AuditKey *key = audit_key_current(work->server, error);
    if (!key) {
        return false;
    }
    Sql *sql = sql_of(
        arena,
        "REPLACE INTO re_endpoint (tenant, " ENDPOINT_COLUMNS ")"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %d, %d)",
        tenant, endpoint->name,
        vault_encrypt(arena, key, URL_PLACE(tenant, endpoint), endpoint->url), endpoint->broker,
        endpoint->destination,
        vault_encrypt(arena, key, PLACE("endpoint-secret", tenant, endpoint), endpoint->secret),
        vault_encrypt(arena, key, PLACE("endpoint-headers", tenant, endpoint),
                      endpoint_headers_text(arena, endpoint)),
        json_print(arena, json_new_strings(arena, endpoint->events)), endpoint->timeout_ms,
        endpoint->is_paused);
    work_announce(work, SUBJECT_ENDPOINTS);
    return work_write(work, sql, error);
}

bool endpoint_read(Work *work, const char *name, bool locks, const Endpoint **found, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(work->arena,
                      "SELECT " ENDPOINT_COLUMNS " FROM re_endpoint"
                      " WHERE tenant = %s AND name = %s",
                      tenant, name);
    sql_add_text(sql, locks ? SQL_TEXT(" FOR UPDATE") : SQL_TEXT(""));
    const Result *result = (locks ? work_write : work_read)(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    *found = row ? endpoint_from_row(work->server, work->arena, tenant, row) : NULL;
    return result;
}
