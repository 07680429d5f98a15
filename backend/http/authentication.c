#include "backend/http/authentication.h"

#include <string.h>

#include "backend/access/stewards.h"
#include "backend/people/sign_in/second_factor.h"

static const ErrorType ACTING_USER_UNKNOWN = {
    "acting_user_unknown",
    ERROR_FORBIDDEN,
    {"Backflow-User names “{user}”, who is not known or has left.",
     "Backflow-User 指定的“{user}”不存在或已离职。"},
    {"Add that user first.", "请先添加该用户。"}};

static const ErrorType OWN_SIGN_IN_REQUIRED = {
    "own_sign_in_required",
    ERROR_FORBIDDEN,
    {"A service cannot change the settings of the user that it acts as.",
     "服务不能修改其所代表用户的设置。"},
    {"The user or an admin can.", "请由用户本人或管理员修改。"}};

Origin request_origin(const Request *request) {
    const char *origin = request_header(request, "Origin");
    const char *host = request_header(request, "Host");
    const char *authority = origin ? strstr(origin, "://") : NULL;
    bool is_own = authority && (g_ascii_strcasecmp(origin, request->server->url) == 0 ||
                                (host && g_ascii_strcasecmp(authority + 3, host) == 0));
    return is_own ? ORIGIN_OWN_PAGES : origin ? ORIGIN_ANYWHERE : ORIGIN_UNSAID;
}

static const Account *find_account(const Request *request, Error *error) {
    const char *user_header = request->is_from_proxy ? request->server->options.user_header : NULL;
    const Presented presented = {
        .server = request->server,
        .arena = request->arena,
        .attempt.client_address = request->client_address,
        .authorization = request_header(request, "Authorization"),
        .cookies = request_header(request, "Cookie"),
        .proxy_user = user_header ? request_header(request, user_header) : NULL,
        .accepts_basic = request->table->accepts_basic,
        .is_write = !g_strv_contains(PARAMS("GET", "HEAD"), request->method),
        .origin = request_origin(request),
    };
    return sign_in(&presented, error);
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
    request->caller = access_without_roles(account_caller(account));
    request->caller.via = service.user;
    return true;
}

bool authenticate(Request *request, Error *error) {
    if (request->route->access == ACCESS_PUBLIC) {
        request->caller.tenant = DEFAULT_TENANT;
        return true;
    }
    const Account *account = find_account(request, error);
    if (!account ||
        (!(request->route->flags & ROUTE_BEFORE_CODE) && !second_factor_require(account, error))) {
        return false;
    }
    request->caller = account_caller(account);
    if (!request_header(request, "Accept-Language")) {
        request->language = language_from_tag(account->user->language);
    }
    const char *acting_user = request_header(request, "Backflow-User");
    return (!acting_user || act_as(request, acting_user, error)) &&
           access_find_stewardships(request->server, request->arena, &request->caller, error) &&
           access_require(&request->caller, request->route->access, error);
}

bool caller_require_in_person(const Caller *caller, Error *error) {
    return !caller->via || error_raise(error, &OWN_SIGN_IN_REQUIRED, NULL);
}
