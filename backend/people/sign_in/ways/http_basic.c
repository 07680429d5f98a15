/* Authorization: Basic, with a token or the password of a user of the default tenant. */
#include <string.h>

#include "backend/people/sign_in/sign_in.h"
#include "backend/people/sign_in/tokens.h"

static const char *credential(const Presented *presented) {
    return presented->accepts_basic ? presented_under(presented, "Basic") : NULL;
}

static const Account *account(const Presented *presented, const char *encoded, Error *error) {
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(encoded, &length);
    char *user = arena_copy_bytes(presented->arena, bytes ? bytes : (guchar *)"", length);
    char *secret = strchr(user, ':');
    if (!secret || !g_utf8_validate_len(user, length, NULL) ||
        secret - user > 4 * IDENTITY_ID_MAX) {
        error_raise(error, &CREDENTIALS_INVALID, NULL);
        return NULL;
    }
    *secret++ = '\0';
    if (g_str_has_prefix(secret, TOKEN_PREFIX)) {
        return sign_in_with_token(presented, secret, error);
    }
    const Attempt attempt = {DEFAULT_TENANT, user, secret, presented->attempt.client_address};
    return sign_in(&(Presented){presented->server, presented->arena, .attempt = attempt}, error);
}

/* Programs send no Origin. A browser, once asked, sends the password as it would a cookie. */
const SignInWay BY_HTTP_BASIC = {credential, account, ORIGIN_UNSAID};
