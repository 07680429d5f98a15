#include "backend/http/authentication.h"

#include <string.h>

#include "backend/people/sign_in/account.h"
#include "backend/people/sign_in/tokens.h"

static const ErrorType SIGN_IN_REQUIRED = {"sign_in_required",
                                           ERROR_UNAUTHENTICATED,
                                           {"You are not signed in.", "您尚未登录。"},
                                           {"Sign in, or send Authorization: Bearer TOKEN.",
                                            "请登录，或发送 Authorization: Bearer 令牌。"}};

static const ErrorType ORIGIN_MISMATCH = {
    "origin_mismatch",
    ERROR_FORBIDDEN,
    {"This request did not come from Backflow's own pages.",
     "该请求并非来自 Backflow 自己的页面。"},
    {"Programs send a token, not a cookie. Behind a proxy, set --public-url.",
     "程序应发送令牌而不是 Cookie。使用反向代理时请设置 --public-url。"}};

static const ErrorType ACTING_USER_UNKNOWN = {
    "acting_user_unknown",
    ERROR_FORBIDDEN,
    {"Backflow-User names “{user}”, who is not known or has left.",
     "Backflow-User 指定的“{user}”不存在或已离职。"},
    {"Add that user first.", "请先添加该用户。"}};

static const ErrorType PROXY_USER_UNKNOWN = {
    "proxy_user_unknown",
    ERROR_UNAUTHENTICATED,
    {"You are signed in as “{user}”, who has no account in Backflow.",
     "您已以“{user}”的身份登录，但 Backflow 中没有该账号。"},
    {"Ask an admin to add you.", "请联系管理员为您添加账号。"}};

bool origin_require(const Request *request, Error *error) {
    const char *origin = request_header(request, "Origin");
    const char *host = request_header(request, "Host");
    const char *authority = origin ? strstr(origin, "://") : NULL;
    bool is_own = authority && (g_ascii_strcasecmp(origin, request->server->url) == 0 ||
                                (host && g_ascii_strcasecmp(authority + 3, host) == 0));
    return is_own || error_raise(error, &ORIGIN_MISMATCH, NULL);
}

static bool allow_browser(const Request *request, Error *error) {
    return g_strv_contains(PARAMS("GET", "HEAD"), request->method) ||
           origin_require(request, error);
}

/* What follows the scheme in the Authorization header, or NULL. */
static const char *credentials_for(const Request *request, const char *scheme) {
    const char *header = request_header(request, "Authorization");
    size_t length = strlen(scheme);
    if (!header || g_ascii_strncasecmp(header, scheme, length) != 0 || header[length] != ' ') {
        return NULL;
    }
    return header + length + strspn(header + length, " ");
}

static const char *session_cookie(const Request *request) {
    const char *header = request_header(request, "Cookie");
    LIST_EACH (const char, cookie, strings_split(request->arena, header ? header : "", ";")) {
        if (g_str_has_prefix(cookie, SESSION_COOKIE "=")) {
            return cookie + strlen(SESSION_COOKIE "=");
        }
    }
    return NULL;
}

static const Account *by_token(Request *request, const char *token, Error *error) {
    request->caller.token = token;
    return account_by_token(request->server, request->arena, token, error);
}

static const Account *by_basic(Request *request, const char *encoded, Error *error) {
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(encoded, &length);
    char *user = arena_copy_bytes(request->arena, bytes ? bytes : (guchar *)"", length);
    char *secret = strchr(user, ':');
    if (!secret || !g_utf8_validate_len(user, length, NULL) ||
        secret - user > 4 * IDENTITY_ID_MAX) {
        error_raise(error, &CREDENTIALS_INVALID, NULL);
        return NULL;
    }
    *secret++ = '\0';
    if (g_str_has_prefix(secret, TOKEN_PREFIX)) {
        return by_token(request, secret, error);
    }
    const Attempt attempt = {DEFAULT_TENANT, user, secret, request->client_address};
    return account_by_password(request->server, request->arena, &attempt, error);
}

static const Account *by_proxy(Request *request, const char *name, Error *error) {
    const Account *account =
        account_by_id(request->server, request->arena, DEFAULT_TENANT, name, error);
    if (!account && error->type == &CREDENTIALS_INVALID) {
        account = account_by_email(request->server, request->arena, DEFAULT_TENANT, name, error);
    }
    if (account ? account->user->is_service_account : error->type == &CREDENTIALS_INVALID) {
        error_raise(error, &PROXY_USER_UNKNOWN, PARAMS("user", name));
        return NULL;
    }
    return account;
}

static const Account *find_account(Request *request, Error *error) {
    const char *bearer = credentials_for(request, "Bearer");
    const char *basic = request->table->accepts_basic ? credentials_for(request, "Basic") : NULL;
    const char *header = request->is_from_proxy ? request->server->options.user_header : NULL;
    const char *proxy_user = header ? request_header(request, header) : NULL;
    /* Such a proxy may pass on its provider's token, which is none of ours. */
    if (bearer && (string_is_empty(proxy_user) || g_str_has_prefix(bearer, TOKEN_PREFIX))) {
        return by_token(request, bearer, error);
    }
    if (!string_is_empty(proxy_user)) {
        return allow_browser(request, error) ? by_proxy(request, proxy_user, error) : NULL;
    }
    if (basic) {
        /* A browser that was once asked for a password sends it as it would a cookie. */
        bool is_allowed = !request_header(request, "Origin") || allow_browser(request, error);
        return is_allowed ? by_basic(request, basic, error) : NULL;
    }
    const char *cookie = session_cookie(request);
    if (string_is_empty(cookie)) {
        error_raise(error, &SIGN_IN_REQUIRED, NULL);
        return NULL;
    }
    return allow_browser(request, error) ? by_token(request, cookie, error) : NULL;
}

static bool act_as(Request *request, const char *user, Error *error) {
    const Caller service = request->caller;
    if (!access_require(&service, MAY_ACT_AS_OTHERS, error)) {
        return false;
    }
    const Account *account =
        account_by_id(request->server, request->arena, service.tenant, user, error);
    if (!account) {
        return error->type == &CREDENTIALS_INVALID &&
               error_raise(error, &ACTING_USER_UNKNOWN, PARAMS("user", user));
    }
    request->caller = account_caller(account);
    request->caller.roles = 0;
    request->caller.via = service.user;
    return true;
}

bool authenticate(Request *request, Error *error) {
    if (request->route->access == ACCESS_PUBLIC) {
        request->caller.tenant = DEFAULT_TENANT;
        return true;
    }
    const Account *account = find_account(request, error);
    if (!account) {
        return false;
    }
    const char *token = request->caller.token;
    request->caller = account_caller(account);
    request->caller.token = token;
    if (!request_header(request, "Accept-Language")) {
        request->language = language_from_tag(account->user->language);
    }
    const char *acting_user = request_header(request, "Backflow-User");
    return (!acting_user || act_as(request, acting_user, error)) &&
           access_require(&request->caller, request->route->access, error);
}
