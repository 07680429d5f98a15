/* A trusted proxy has signed the person in, and gives their id or e-mail address. */
#include "backend/people/sign_in/sign_in.h"

static const ErrorType PROXY_USER_UNKNOWN = {
    "proxy_user_unknown",
    ERROR_UNAUTHENTICATED,
    {"You are signed in as “{user}”, who has no account in Backflow.",
     "您已以“{user}”的身份登录，但 Backflow 中没有该账号。"},
    {"Ask an admin to add you.", "请联系管理员为您添加账号。"}};

static const char *credential(const Presented *presented) {
    return string_is_empty(presented->proxy_user) ? NULL : presented->proxy_user;
}

/* The proxy knows nothing of a second factor, so the token that its code gave is in the cookie. */
static const Account *with_code(const Presented *presented, const Account *account) {
    Error ignored = {.arena = presented->arena};
    const char *token = BY_SESSION_COOKIE.credential(presented);
    const Account *own = token ? sign_in_with_token(presented, token, &ignored) : NULL;
    bool is_same = own && string_equals(own->tenant, account->tenant) &&
                   string_equals(own->user->person.id, account->user->person.id);
    return is_same ? own : account;
}

static const Account *find_account(const Presented *presented, const char *name, Error *error) {
    const Account *account =
        account_by_id(presented->server, presented->arena, DEFAULT_TENANT, name, error);
    if (!account && error->type == &CREDENTIALS_INVALID) {
        account =
            account_by_email(presented->server, presented->arena, DEFAULT_TENANT, name, error);
    }
    if (account ? account->user->is_service_account : error->type == &CREDENTIALS_INVALID) {
        error_raise(error, &PROXY_USER_UNKNOWN, PARAMS("user", name));
        return NULL;
    }
    return account && account->has_second_factor ? with_code(presented, account) : account;
}

const SignInWay BY_PROXY_HEADER = {credential, find_account, ORIGIN_OWN_PAGES};
