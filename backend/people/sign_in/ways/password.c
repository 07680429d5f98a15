/* A user's name and the password that Backflow keeps for them. */
#include "backend/people/sign_in/sign_in.h"

static const char *credential(const Presented *presented) {
    return presented->attempt.password;
}

static const Account *account(const Presented *presented, const char *password G_GNUC_UNUSED,
                              Error *error) {
    return account_by_password(presented->server, presented->arena, &presented->attempt, error);
}

const SignInWay BY_PASSWORD = {credential, account, ORIGIN_UNSAID};
