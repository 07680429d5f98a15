/* Signing in and out, API tokens, and what people may change about themselves. */
#include "backend/http/authentication.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/second_factor.h"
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
    OWING_SECONDS = 30 * 60,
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
    access_describe(arena, caller, user);
    json_put_string(arena, user, "tenant", caller->tenant);
    json_put_bool(arena, user, "signedInByProxy", !caller->token && !caller->via);
    return user;
}

/* One that still owes its second factor is short, and tells nothing of its user. */
static Json *issue_session(Request *request, NewToken token, Error *error) {
    Arena *arena = request->arena;
    const Account *found = account_by_id(request->server, arena, token.tenant, token.user, error);
    if (!found) {
        return NULL;
    }
    Account account = *found;
    account.has_given_code = token.has_given_code;
    Error owed = {.arena = arena};
    int seconds = second_factor_require(&account, &owed) ? SESSION_SECONDS : OWING_SECONDS;
    token.expires_at_ms = clock_now_ms() + seconds * 1000L;
    if (!token_issue(request->work, &token, error)) {
        return NULL;
    }
    account.token = token.secret;
    const Caller caller = account_caller(&account);
    Json *answer = params_to_json(arena, PARAMS("token", token.secret));
    json_put_time(arena, answer, "expiresAt", token.expires_at_ms);
    if (owed.type) {
        json_put_string(arena, answer, "awaits", account.has_second_factor ? "code" : "setup");
    } else {
        json_put(arena, answer, "user", show_me(arena, user_to_json(arena, account.user), &caller));
    }
    set_cookie(request, token.secret, seconds);
    return answer;
}

Json *session_open(Request *request, const char *tenant, const char *user, Error *error) {
    return issue_session(request, (NewToken){.tenant = tenant, .user = user}, error);
}

bool session_begin(Request *request, const char *tenant, const char *user, Error *error) {
    const Json *session = origin_require(request_origin(request), ORIGIN_UNSAID, error)
                              ? session_open(request, tenant, user, error)
                              : NULL;
    return session && reply_json(request, 200, session);
}

/* It commits first, so that the account is read with the factor that was just confirmed. */
bool session_renew_with_code(Request *request, Error *error) {
    const Caller *caller = &request->caller;
    bool has_ended = (!caller->token || token_revoke(request->work, caller->token, error)) &&
                     work_commit(request->work, error);
    const NewToken token = {caller->tenant, caller->user, .has_given_code = true};
    const Json *session = has_ended ? issue_session(request, token, error) : NULL;
    return session && reply_json(request, 200, session);
}

static bool try_password(Request *request, const char *tenant, const char *user,
                         const char *password, Error *error) {
    const Attempt attempt = {tenant, user, password, request->client_address};
    return sign_in(&(Presented){request->server, request->arena, .attempt = attempt}, error);
}

static bool log_in(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const char *user = json_get_string(input, "user");
    const char *tenant = json_get_string(input, "tenant");
    tenant = string_is_empty(tenant) ? DEFAULT_TENANT : tenant;
    return input &&
           try_password(request, tenant, user, json_get_string(input, "password"), error) &&
           session_begin(request, tenant, user, error);
}

static bool sign_out(Request *request, Error *error) {
    const char *token = request->caller.token;
    set_cookie(request, "", 0);
    return (!token || token_revoke(request->work, token, error)) && reply_nothing(request);
}

static Json *fetch_second_factor(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    const Account *account =
        account_by_id(work->server, work->arena, work->caller.tenant, work->caller.user, error);
    Json *shown = account ? json_new_object(work->arena) : NULL;
    if (account) {
        json_put_bool(work->arena, shown, "isOn", account->has_second_factor);
        json_put_bool(work->arena, shown, "isRequired", account->needs_second_factor);
    }
    return shown;
}

static Json *fetch_me(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Json *user = user_fetch(work, work->caller.user, error);
    return user ? show_me(work->arena, user, &work->caller) : NULL;
}

bool caller_require_in_person(const Caller *caller, Error *error) {
    return !caller->via || error_raise(error, &OWN_SIGN_IN_REQUIRED, NULL);
}

static Json *change_me(Work *work, const Json *input, Error *error) {
    bool is_saved = caller_require_in_person(&work->caller, error) &&
                    user_save(work, work->caller.user, input, error);
    return is_saved ? fetch_me(work, input, error) : NULL;
}

static bool change_password(Request *request, Error *error) {
    const Caller *caller = &request->caller;
    const Json *input =
        caller_require_in_person(caller, error) ? request_input(request, error) : NULL;
    if (!input || !try_password(request, caller->tenant, caller->user,
                                json_get_string(input, "currentPassword"), error)) {
        return error_is(error, "login_failed") && error_raise(error, &PASSWORD_WRONG, NULL);
    }
    const Json *fields =
        params_to_json(request->arena, PARAMS("password", json_get_string(input, "password")));
    return user_save(request->work, caller->user, fields, error) && reply_nothing(request);
}

static bool issue_token(Request *request, Error *error) {
    const char *secret = NULL;
    const Json *input = request_input(request, error);
    Json *token = input ? api_token_issue(request->work, input, &secret, error) : NULL;
    if (!token) {
        return false;
    }
    request->reply.body_to_remember = json_print(request->arena, token);
    json_put_string(request->arena, token, "token", secret);
    return reply_json(request, 201, token);
}

static const Route ROUTES[] = {
    {"POST", "/login", ACCESS_PUBLIC, log_in, .summary = "Sign in, for a token and a cookie",
     .body = "{user: " ID_SHAPE ", password: " PASSWORD_SHAPE ", tenant?: " ID_SHAPE ", ...}",
     .reply = "Session", .body_bytes_max = LOGIN_BYTES_MAX},
    {"POST", "/logout", ACCESS_SIGNED_IN, sign_out, .summary = "Revoke the token of this request",
     .flags = ROUTE_BEFORE_CODE},
    {"GET", "/me", ACCESS_SIGNED_IN, .call = fetch_me, .summary = "Who is signed in",
     .reply = "Me"},
    {"PATCH", "/me", ACCESS_SIGNED_IN, .call = change_me,
     .summary = "Set my language or my substitute",
     .body = "{language?, substitute?, awayFrom?: time, awayUntil?: time}", .reply = "Me"},
    {"PUT", "/me/password", ACCESS_SIGNED_IN, change_password,
     .summary = "Change my password, and end my other sign-ins",
     .body = "{currentPassword: " PASSWORD_SHAPE ", password: " PASSWORD_SHAPE ", ...}"},
    {"GET", "/me/second-factor", ACCESS_SIGNED_IN, .call = fetch_second_factor,
     .summary = "Whether I have a second factor", .reply = "{isOn: boolean, isRequired: boolean}"},
    {"GET", "/tokens", MAY_MANAGE_TOKENS, .listing = &API_TOKEN_LIST, .summary = "List API tokens",
     .query = "{user?}", .reply = "page(ApiToken)"},
    {"POST", "/tokens", MAY_MANAGE_TOKENS, issue_token,
     .summary = "Issue an API token to a service account. Only this answer holds the secret",
     .body = "{user: " ID_SHAPE ", name: " NAME_SHAPE ", expiresAt?: time}", .reply = "ApiToken",
     .status = 201},
    {"DELETE", "/tokens/{id}", MAY_MANAGE_TOKENS, .act = api_token_revoke,
     .summary = "Revoke an API token"},
    {"DELETE", "/users/{id}/sessions", MAY_MANAGE_TOKENS, .act = user_sign_out,
     .summary = "Sign a person out everywhere"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"ApiToken", "{id, user, name, createdAt: time, expiresAt?: time, token?}"},
    {"Session", "{token, expiresAt: time, user?: Me, awaits?: 'code'|'setup'}"},
    {"Me", "{" USER_SHAPE_MEMBERS ", tenant, permissions: [string],"
           " isOperator: boolean, signedInByProxy: boolean}"},
    {0},
};

const RouteTable sign_in_routes = {
    .prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES, .shapes = SHAPES};
