/* Authorization: Bearer, with an API token or the token of a sign-in. */
#include "backend/people/sign_in/sign_in.h"
#include "backend/people/sign_in/tokens.h"

static const char *credential(const Presented *presented) {
    const char *token = presented_under(presented, "Bearer");
    /* A proxy that signs people in may pass on its provider's token, which is none of ours. */
    bool is_foreign =
        token && !string_is_empty(presented->proxy_user) && !g_str_has_prefix(token, TOKEN_PREFIX);
    return is_foreign ? NULL : token;
}

const SignInWay BY_API_TOKEN = {credential, sign_in_with_token, ORIGIN_ANYWHERE};
