#include "backend/platform/keys/settings_chain.h"

#include "backend/platform/keys/seal.h"
#include "backend/platform/server/content.h"
#include "engine/base/time.h"

static const ErrorType CHANGE_MISSING =
    PROBLEM("change_missing", "Record {number} of the log of settings is missing.",
            "设置变更日志的第 {number} 条记录缺失。");
static const ErrorType CHANGE_CHANGED =
    PROBLEM("change_changed", "Record {number} of the log of settings does not match its seal.",
            "设置变更日志的第 {number} 条记录与其封签不符。");
static const ErrorType KEY_UNKNOWN =
    PROBLEM("key_unknown",
            "Record {number} of the log of settings is sealed with an audit key that is not here.",
            "设置变更日志的第 {number} 条记录的封签使用了此处没有的审计密钥。");
static const ErrorType LOG_CUT =
    PROBLEM("chain_cut", "The log of settings should not end at record {number}.",
            "设置变更日志不应止于第 {number} 条记录。");
static const ErrorType MODEL_CHANGED =
    PROBLEM("model_changed", "The model {definitionId} is not the file that was published.",
            "模型 {definitionId} 与发布时的文件不符。");

/* Each record `c`, with the one before it. */
#define SELECT_CHANGES                                                                             \
    "SELECT c.seq, c.id, c.at_ms, c.actor, c.via, c.action, c.subject, c.details, c.key_id,"       \
    " c.seal, b.key_id AS key_id_before, b.seal AS seal_before"                                    \
    " FROM ge_audit_log c LEFT JOIN ge_audit_log b"                                                \
    " ON b.tenant = c.tenant AND b.seq = c.seq - 1"

static void verify_change(const Verifier *verifier, const Row *row) {
    int64_t seq = row_integer(row, "seq");
    const char *seal_before = row_text(row, "seal_before");
    const AuditKey *key = audit_key_find(verifier->server, row_integer(row, "key_id"));
    const AuditKey *key_before =
        audit_key_find(verifier->server, row_integer(row, "key_id_before"));
    if (seq != 1 && !seal_before) {
        problems_add_number(verifier->problems, &CHANGE_MISSING, seq - 1);
        return;
    }
    if (!audit_keys(verifier->server).count) {
        return;
    }
    if (!key || (seal_before && !key_before)) {
        problems_add_number(verifier->problems, &KEY_UNKNOWN, key ? seq - 1 : seq);
        return;
    }
    Arena *scratch = arena_new();
    SealedChange change = {.previous_head =
                               seal_before ? seal_head(scratch, key_before, seal_before) : NULL,
                           .tenant = verifier->tenant,
                           .seq = seq,
                           .id = row_integer(row, "id"),
                           .at_ms = row_integer(row, "at_ms"),
                           .actor = row_text(row, "actor"),
                           .via = row_text(row, "via"),
                           .action = row_text(row, "action"),
                           .subject = row_text(row, "subject"),
                           .details = row_text(row, "details")};
    if (!string_equals(seal_change(scratch, key, change), row_text(row, "seal"))) {
        problems_add_number(verifier->problems, &CHANGE_CHANGED, seq);
    }
    arena_free(scratch);
}

static bool visit_change(void *verifier, const Row *row, Error *error G_GNUC_UNUSED) {
    verify_change(verifier, row);
    return true;
}

int64_t settings_chain_verify(const Verifier *verifier, Error *error) {
    Arena *arena = verifier->problems->arena;
    const char *tenant = verifier->tenant;
    Sql *changes = sql_of(arena, SELECT_CHANGES " WHERE c.tenant = %s ORDER BY c.seq", tenant);
    if (!connection_each_row(verifier->connection, changes, visit_change, (void *)verifier,
                             error)) {
        return -1;
    }
    Sql *sql = sql_of(
        arena,
        "SELECT seq, key_id, seal FROM ge_audit_log WHERE tenant = %s ORDER BY seq DESC LIMIT 1",
        tenant);
    size_t head_at =
        sql_statement(sql, "SELECT seq, seal FROM ge_audit_head WHERE tenant = %s", tenant);
    const Result *results = connection_run(verifier->connection, sql, error);
    if (!results) {
        return -1;
    }
    const Row *last = result_row(results);
    const Row *head = result_row(&results[head_at]);
    int64_t count = last ? row_integer(last, "seq") : 0;
    const AuditKey *key =
        last ? audit_key_find(verifier->server, row_integer(last, "key_id")) : NULL;
    if (count != (head ? row_integer(head, "seq") : 0) ||
        (key && head &&
         !string_equals(seal_head(arena, key, row_text(last, "seal")), row_text(head, "seal")))) {
        problems_add_number(verifier->problems, &LOG_CUT, count);
    }
    return count;
}

static Json *describe_model(Arena *arena, const Row *change, Bytes file) {
    const Json *details = row_json(arena, change, "details");
    g_autofree char *encoded = g_base64_encode((const guchar *)file.data, file.length);
    Json *model =
        params_to_json(arena, PARAMS("definitionId", json_get_string(details, "definitionId"),
                                     "key", row_text(change, "subject")));
    json_put_copy(arena, model, "version", json_get(details, "version"));
    json_put_string(arena, model, "publishedBy", row_text(change, "actor"));
    json_put_time(arena, model, "publishedAt", row_integer(change, "at_ms"));
    json_put_copy(arena, model, "sha256", json_get(details, "sha256"));
    json_put_string(arena, model, "bpmnBase64", encoded);
    return model;
}

Json *published_model_verify(const Verifier *verifier, const char *definition_id, Error *error) {
    Arena *arena = verifier->problems->arena;
    Sql *sql =
        sql_of(arena,
               SELECT_CHANGES " JOIN re_definition d ON d.tenant = c.tenant"
                              " AND d.process_key = c.subject WHERE d.id = %s AND c.tenant = %s"
                              " AND c.action = 'model.published'"
                              " AND JSON_VALUE(c.details, '$.definitionId') = d.id",
               definition_id, verifier->tenant);
    size_t parts = sql_statement(
        sql,
        "SELECT p.bytes FROM re_definition d JOIN re_deployment f ON f.id = d.deployment_id"
        " JOIN ge_content p ON p.id = f.translated WHERE d.id = %s ORDER BY p.part",
        definition_id);
    const Result *results = connection_run(verifier->connection, sql, error);
    if (!results) {
        return NULL;
    }
    Bytes file = content_join(arena, &results[parts]);
    const Row *change = result_row(results);
    if (change) {
        verify_change(verifier, change);
    }
    Json *model = change ? describe_model(arena, change, file) : json_new_object(arena);
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)file.data, file.length);
    if (!string_equals(digest, json_get_string(model, "sha256"))) {
        problems_add(verifier->problems, &MODEL_CHANGED, PARAMS("definitionId", definition_id));
    }
    return model;
}
