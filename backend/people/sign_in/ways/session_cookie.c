/* The cookie that holds the token of a sign-in. */
#include <string.h>

#include "backend/people/sign_in/sign_in.h"

const char *cookie_find(Arena *arena, const char *header, const char *name) {
    size_t length = strlen(name);
    LIST_EACH (const char, cookie, strings_split(arena, header ? header : "", ";")) {
        if (g_str_has_prefix(cookie, name) && cookie[length] == '=') {
            return cookie[length + 1] ? cookie + length + 1 : NULL;
        }
    }
    return NULL;
}

static const char *credential(const Presented *presented) {
    return cookie_find(presented->arena, presented->cookies, SESSION_COOKIE);
}

const SignInWay BY_SESSION_COOKIE = {credential, sign_in_with_token, ORIGIN_OWN_PAGES};
