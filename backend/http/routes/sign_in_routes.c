/* Signing in and out, API tokens, and what people may change about themselves. */
#include "backend/http/authentication.h"
#include "backend/http/session.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/second_factor.h"
#include "backend/people/sign_in/tokens.h"

static const ErrorType PASSWORD_WRONG = {
    "password_wrong",
    ERROR_FORBIDDEN,
    {"The current password is wrong.", "当前密码错误。"},
    {"Try again, or ask an admin to set a new one.", "请重试，或联系管理员重置密码。"}};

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
    return user ? caller_describe(work->arena, user, &work->caller) : NULL;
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
    {"POST", "/logout", ACCESS_SIGNED_IN, session_end,
     .summary = "Revoke the token of this request", .flags = ROUTE_BEFORE_CODE},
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
