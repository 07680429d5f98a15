#include "backend/people/sign_in/tokens.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"

static const ErrorType TOKEN_NOT_FOUND = {
    "token_not_found",
    ERROR_NOT_FOUND,
    {"There is no such API token.", "该 API 令牌不存在。"},
    {"It may have been revoked already.", "它可能已被撤销。"}};

static const ErrorType SERVICE_ACCOUNT_REQUIRED = {
    "service_account_required",
    ERROR_REFUSED,
    {"“{id}” is not a service account in use.", "“{id}”不是在用的服务账号。"},
    {"Add a service account for the program, and give the token to that.",
     "请先为该程序添加服务账号，再为其签发令牌。"}};

enum {
    SECRET_BYTES = 32
};

bool token_issue(Work *work, NewToken *token, Error *error) {
    Arena *arena = work->arena;
    token->id = id_new();
    token->secret = arena_printf(arena, TOKEN_PREFIX "%s", secret_new(arena, SECRET_BYTES));
    Sql *sql = sql_of(arena,
                      "INSERT INTO id_token (id, digest, tenant, user_id, name, created_at_ms,"
                      " expires_at_ms, has_given_code)"
                      " VALUES (%ld, %s, %s, %s, %s, %ld, NULLIF(%ld, 0), %d)",
                      token->id, digest_of_text(arena, token->secret), token->tenant, token->user,
                      token->name, clock_now_ms(), token->expires_at_ms, token->has_given_code);
    return work_write(work, sql, error);
}

bool token_revoke(Work *work, const char *secret, Error *error) {
    work_announce(work, SUBJECT_TOKENS);
    Sql *sql = sql_of(work->arena, "DELETE FROM id_token WHERE digest = %s",
                      digest_of_text(work->arena, secret));
    return work_write(work, sql, error);
}

bool tokens_end_sessions(Work *work, const char *user, const char *kept_secret, Error *error) {
    work_announce(work, SUBJECT_TOKENS);
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM id_token WHERE tenant = %s AND user_id = %s AND name IS NULL"
                      " AND digest <> %s",
                      work->caller.tenant, user,
                      kept_secret ? digest_of_text(work->arena, kept_secret) : "");
    return work_write(work, sql, error);
}

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"user", AS_TEXT, "user_id"},
    {"name", AS_TEXT, "name"},
    {"createdAt", AS_TIME, "created_at_ms"},
    {"expiresAt", AS_TIME, "expires_at_ms"},
    {0},
};
static const Filter FILTERS[] = {{"user", by_text, "user_id = ?"}, {0}};

const Listing API_TOKEN_LIST = {"id_token",        "tenant = @ AND name IS NOT NULL",
                                MEMBERS,           FILTERS,
                                .key = "id",       .order = OLDEST_FIRST,
                                .has_id = "id = ?"};

static Json *fetch(Work *work, int64_t id, Error *error) {
    return listing_find(work, &API_TOKEN_LIST, arena_printf(work->arena, "%ld", id),
                        &TOKEN_NOT_FOUND, error);
}

static bool require_service_account(Work *work, const char *id, Error *error) {
    const Json *user = organisation_lock_lightly(work, error) ? user_fetch(work, id, error) : NULL;
    return user && ((json_get_bool(user, "serviceAccount") && !json_get_bool(user, "hasLeft")) ||
                    error_raise(error, &SERVICE_ACCOUNT_REQUIRED, PARAMS("id", id)));
}

Json *api_token_issue(Work *work, const Json *input, const char **secret, Error *error) {
    NewToken token = {work->caller.tenant, json_get_string(input, "user"),
                      json_get_string(input, "name"),
                      .expires_at_ms = json_get_time(work->arena, input, "expiresAt")};
    bool is_issued =
        (json_is_null(json_get(input, "expiresAt")) || token.expires_at_ms > clock_now_ms() ||
         field_refuse("expiresAt", (Text){"in the future", "将来的时间"}, error)) &&
        require_service_account(work, token.user, error) && token_issue(work, &token, error);
    Json *shown = is_issued ? fetch(work, token.id, error) : NULL;
    *secret = token.secret;
    return shown && audit_log_add(work, "token.issued", token.user, shown, error) ? shown : NULL;
}

bool api_token_revoke(Work *work, const Json *input, Error *error) {
    int64_t id = id_parse(json_get_string(input, "id"));
    const Json *token = fetch(work, id, error);
    Sql *sql = sql_of(work->arena, "DELETE FROM id_token WHERE id = %ld", id);
    const Result *deletion = token ? work_write(work, sql, error) : NULL;
    if (!deletion || !deletion->affected) {
        return (deletion || error->type == &TOKEN_NOT_FOUND) &&
               error_raise(error, &TOKEN_NOT_FOUND, NULL);
    }
    work_announce(work, SUBJECT_TOKENS);
    return audit_log_add(work, "token.revoked", json_get_string(token, "user"), token, error);
}

bool user_sign_out(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    return user_fetch(work, id, error) && tokens_end_sessions(work, id, NULL, error) &&
           audit_log_add(work, "user.signed_out", id, NULL, error);
}
