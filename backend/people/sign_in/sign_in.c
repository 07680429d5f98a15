#include "backend/people/sign_in/sign_in.h"

#include <string.h>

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

/* In the order in which they are tried. */
static const SignInWay *const WAYS[] = {
    &BY_PASSWORD, &BY_API_TOKEN, &BY_PROXY_HEADER, &BY_HTTP_BASIC, &BY_SESSION_COOKIE,
};

const Account *sign_in(const Presented *presented, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        const char *credential = WAYS[i]->credential(presented);
        if (credential) {
            bool is_meant = !presented->is_write ||
                            origin_require(presented->origin, WAYS[i]->farthest_origin, error);
            return is_meant ? WAYS[i]->account(presented, credential, error) : NULL;
        }
    }
    error_raise(error, &SIGN_IN_REQUIRED, NULL);
    return NULL;
}

bool origin_require(Origin origin, Origin farthest, Error *error) {
    return origin <= farthest || error_raise(error, &ORIGIN_MISMATCH, NULL);
}

const char *presented_under(const Presented *presented, const char *scheme) {
    const char *header = presented->authorization;
    size_t length = strlen(scheme);
    if (!header || g_ascii_strncasecmp(header, scheme, length) != 0 || header[length] != ' ') {
        return NULL;
    }
    return header + length + strspn(header + length, " ");
}

const Account *sign_in_with_token(const Presented *presented, const char *token, Error *error) {
    return account_by_token(presented->server, presented->arena, token, error);
}
