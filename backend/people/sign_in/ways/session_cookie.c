/* The cookie that holds the token of a sign-in. */
#include <string.h>

#include "backend/people/sign_in/sign_in.h"

static const char *credential(const Presented *presented) {
    const char *header = presented->cookies ? presented->cookies : "";
    LIST_EACH (const char, cookie, strings_split(presented->arena, header, ";")) {
        if (g_str_has_prefix(cookie, SESSION_COOKIE "=")) {
            const char *token = cookie + strlen(SESSION_COOKIE "=");
            return *token ? token : NULL;
        }
    }
    return NULL;
}

const SignInWay BY_SESSION_COOKIE = {credential, sign_in_with_token, ORIGIN_OWN_PAGES};
