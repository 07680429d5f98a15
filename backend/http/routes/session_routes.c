/* Signing in and out, and what people may change about themselves. */
#include "backend/http/authentication.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/account.h"
#include "backend/people/sign_in/session.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/support/clock.h"

static const ErrorType PASSWORD_WRONG = {
    "password_wrong",
    ERROR_FORBIDDEN,
    {"The current password is wrong.", "当前密码错误。"},
    {"Try again, or ask an admin to set a new one.", "请重试，或联系管理员重置密码。"}};

static const ErrorType OWN_SIGN_IN_REQUIRED = {
    "own_sign_in_required",
    ERROR_FORBIDDEN,
    {"A service cannot change the settings of the user that it acts as.",
     "服务不能修改其所代表用户的设置。"},
    {"The user or an admin can.", "请由用户本人或管理员修改。"}};

enum {
    SESSION_SECONDS = 7 * 24 * 60 * 60,
    /* Anyone may send this body, and parsed JSON takes many times its size in memory. */
    LOGIN_BYTES_MAX = 32 * 1024,
};

static void set_cookie(Request *request, const char *token, int seconds) {
    const char *secure = g_str_has_prefix(request->server->url, "https:") ? "; Secure" : "";
    reply_add_header(request, "Set-Cookie",
                     arena_printf(request->arena,
                                  SESSION_COOKIE
                                  "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                  token, seconds, secure));
}

static Json *show_me(Arena *arena, Json *user, const Caller *caller) {
    json_set(arena, user, "roles", json_new_strings(arena, role_names(arena, caller->roles)));
    json_put_string(arena, user, "tenant", caller->tenant);
    json_put_strings(arena, user, "permissions", access_permission_names(arena, caller));
    json_put_bool(arena, user, "isOperator", access_allows(caller, ACCESS_OPERATOR));
    json_put_bool(arena, user, "signedInByProxy", !caller->token && !caller->via);
    return user;
}

bool session_begin(Request *request, const char *tenant, const char *user, Error *error) {
    Arena *arena = request->arena;
    const Account *account = account_by_id(request->server, arena, tenant, user, error);
    NewToken token = {tenant, user, .expires_at_ms = clock_now_ms() + SESSION_SECONDS * 1000L};
    if (!account || (request_header(request, "Origin") && !origin_require(request, error)) ||
        !token_issue(request->work, &token, error)) {
        return false;
    }
    Caller caller = account_caller(account);
    caller.token = token.secret;
    Json *answer = params_to_json(arena, PARAMS("token", token.secret));
    json_put_time(arena, answer, "expiresAt", token.expires_at_ms);
    json_put(arena, answer, "user", show_me(arena, user_to_json(arena, account->user), &caller));
    set_cookie(request, token.secret, SESSION_SECONDS);
    return reply_json(request, 200, answer);
}

static bool sign_in(Request *request, Error *error) {
    Attempt attempt = {.client_address = request->client_address};
    const Json *body = request_json(request, error);
    if (!body || !field_text(body, "user", REQUIRED, IDENTITY_ID_MAX, &attempt.user, error) ||
        !field_text(body, "password", REQUIRED, PASSWORD_LENGTH_MAX, &attempt.password, error) ||
        !field_text(body, "tenant", OPTIONAL, IDENTITY_ID_MAX, &attempt.tenant, error)) {
        return false;
    }
    attempt.tenant = string_is_empty(attempt.tenant) ? DEFAULT_TENANT : attempt.tenant;
    return account_by_password(request->server, request->arena, &attempt, error) &&
           session_begin(request, attempt.tenant, attempt.user, error);
}

static bool sign_out(Request *request, Error *error) {
    const char *token = request->caller.token;
    set_cookie(request, "", 0);
    return (!token || token_revoke(request->work, token, error)) && reply_nothing(request);
}

static bool fetch_me(Request *request, Error *error) {
    Json *user = user_fetch(request->work, request->caller.user, error);
    return user && reply_json(request, 200, show_me(request->arena, user, &request->caller));
}

static bool require_in_person(const Request *request, Error *error) {
    return !request->caller.via || error_raise(error, &OWN_SIGN_IN_REQUIRED, NULL);
}

static bool change_me(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    return body && require_in_person(request, error) &&
           fields_only(body, PARAMS("language", "substitute", "awayFrom", "awayUntil"), error) &&
           user_save(request->work, request->caller.user, body, error) && fetch_me(request, error);
}

static bool change_password(Request *request, Error *error) {
    const Caller *caller = &request->caller;
    Attempt attempt = {caller->tenant, caller->user, NULL, request->client_address};
    const char *password = NULL;
    const Json *body = request_json(request, error);
    if (!body || !require_in_person(request, error) ||
        !field_text(body, "currentPassword", REQUIRED, PASSWORD_LENGTH_MAX, &attempt.password,
                    error) ||
        !field_text(body, "password", REQUIRED, PASSWORD_LENGTH_MAX, &password, error)) {
        return false;
    }
    if (!account_by_password(request->server, request->arena, &attempt, error)) {
        return error_is(error, "login_failed") && error_raise(error, &PASSWORD_WRONG, NULL);
    }
    const Json *fields = params_to_json(request->arena, PARAMS("password", password));
    return user_save(request->work, caller->user, fields, error) && reply_nothing(request);
}

static const Route ROUTES[] = {
    {"POST", "/login", ACCESS_PUBLIC, sign_in, .summary = "Sign in, for a token and a cookie",
     .body = "{user, password, tenant?}", .reply = "Session", .body_bytes_max = LOGIN_BYTES_MAX},
    {"POST", "/logout", ACCESS_SIGNED_IN, sign_out, .summary = "Revoke the token of this request"},
    {"GET", "/me", ACCESS_SIGNED_IN, fetch_me, .summary = "Who is signed in", .reply = "Me"},
    {"PATCH", "/me", ACCESS_SIGNED_IN, change_me, .summary = "Set my language or my substitute",
     .body = "{language?: 'en'|'zh-CN', substitute?, awayFrom?: time, awayUntil?: time}",
     .reply = "Me"},
    {"PUT", "/me/password", ACCESS_SIGNED_IN, change_password,
     .summary = "Change my password, and end my other sign-ins",
     .body = "{currentPassword, password}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Session", "{token, expiresAt: time, user: Me}"},
    {"Me", "{" USER_SHAPE_MEMBERS ", tenant, permissions: [string],"
           " isOperator: boolean, signedInByProxy: boolean}"},
    {0},
};

const RouteTable session_routes = {
    .prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES, .shapes = SHAPES};
