/* API tokens, with which service accounts sign in. */
#include "backend/http/id_page.h"
#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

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

#define TOKEN_COLUMNS "id, user_id, name, created_at_ms, expires_at_ms"

static Json *show_token(Arena *arena, const Row *row) {
    Json *token = params_to_json(
        arena, PARAMS("id", row_text(row, 0), "user", row_text(row, 1), "name", row_text(row, 2)));
    json_put_time(arena, token, "createdAt", row_integer(row, 3));
    json_put_time(arena, token, "expiresAt", row_integer(row, 4));
    return token;
}

static bool list_tokens(Request *request, Error *error) {
    Page page;
    if (!request_id_page(request, &page, error)) {
        return false;
    }
    Sql *sql =
        sql_of(request->arena,
               "SELECT " TOKEN_COLUMNS " FROM id_token WHERE tenant = %s AND name IS NOT NULL"
               " AND user_id = IFNULL(%s, user_id) AND id > %ld ORDER BY id LIMIT %d",
               request->caller.tenant, request_query(request, "user"), id_parse(page.after),
               page.limit + 1);
    const Result *result = work_read(request->work, sql, error);
    return result && reply_rows(request, &page, result, show_token);
}

static bool read_new_token(Request *request, NewToken *token, Error *error) {
    const Json *body = request_json(request, error);
    return body && fields_only(body, PARAMS("user", "name", "expiresAt"), error) &&
           field_text(body, "user", REQUIRED, IDENTITY_ID_MAX, &token->user, error) &&
           field_text(body, "name", REQUIRED, IDENTITY_NAME_MAX, &token->name, error) &&
           field_time(body, "expiresAt", OPTIONAL, &token->expires_at_ms, error) &&
           (json_is_null(json_get(body, "expiresAt")) || token->expires_at_ms > clock_now_ms() ||
            field_refuse("expiresAt", (Text){"in the future", "将来的时间"}, error));
}

static bool require_service_account(Work *work, const char *id, Error *error) {
    const Json *user = organisation_lock(work, error) ? user_fetch(work, id, error) : NULL;
    return user && ((json_get_bool(user, "serviceAccount") && !json_get_bool(user, "hasLeft")) ||
                    error_raise(error, &SERVICE_ACCOUNT_REQUIRED, PARAMS("id", id)));
}

static bool issue_token(Request *request, Error *error) {
    Arena *arena = request->arena;
    Work *work = request->work;
    NewToken token = {.tenant = request->caller.tenant};
    if (!read_new_token(request, &token, error) ||
        !require_service_account(work, token.user, error) || !token_issue(work, &token, error)) {
        return false;
    }
    const Result *result = work_read(
        work, sql_of(arena, "SELECT " TOKEN_COLUMNS " FROM id_token WHERE id = %ld", token.id),
        error);
    Json *answer = result ? show_token(arena, result_row(result)) : NULL;
    if (!answer || !audit_log_add(work, "token.issued", token.user, answer, error)) {
        return false;
    }
    request->reply.body_to_remember = json_print(arena, answer);
    json_put_string(arena, answer, "token", token.secret);
    return reply_json(request, 201, answer);
}

static bool revoke_token(Request *request, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "DELETE FROM id_token WHERE id = %ld AND tenant = %s AND name IS NOT NULL"
                      " RETURNING " TOKEN_COLUMNS,
                      id_parse(request_path(request, "id")), request->caller.tenant);
    const Result *result = work_write(request->work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result && error_raise(error, &TOKEN_NOT_FOUND, NULL);
    }
    work_announce(request->work, SUBJECT_TOKENS);
    return audit_log_add(request->work, "token.revoked", row_text(row, 1),
                         show_token(request->arena, row), error) &&
           reply_nothing(request);
}

static bool end_sessions(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    return user_fetch(request->work, id, error) &&
           tokens_end_sessions(request->work, id, NULL, error) &&
           audit_log_add(request->work, "user.signed_out", id, NULL, error) &&
           reply_nothing(request);
}

static const Route ROUTES[] = {
    {"GET", "/tokens", MAY_MANAGE_TOKENS, list_tokens, .summary = "List API tokens",
     .query = "{user?}", .reply = "page(ApiToken)"},
    {"POST", "/tokens", MAY_MANAGE_TOKENS, issue_token,
     .summary = "Issue an API token to a service account. Only this answer holds the secret",
     .body = "{user, name, expiresAt?: time}", .reply = "ApiToken", .status = 201},
    {"DELETE", "/tokens/{id}", MAY_MANAGE_TOKENS, revoke_token, .summary = "Revoke an API token"},
    {"DELETE", "/users/{id}/sessions", MAY_MANAGE_TOKENS, end_sessions,
     .summary = "Sign a person out everywhere"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"ApiToken", "{id, user, name, createdAt: time, expiresAt?: time, token?}"},
    {0},
};

const RouteTable token_routes = {
    .prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES, .shapes = SHAPES};
