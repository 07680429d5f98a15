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
    return account;
}

const SignInWay BY_PROXY_HEADER = {credential, find_account, ORIGIN_OWN_PAGES};
