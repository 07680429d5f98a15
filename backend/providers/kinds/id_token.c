#include "backend/providers/kinds/id_token.h"

#include <cjose/cjose.h>
#include <string.h>

#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    CLOCK_SKEW_SECONDS = 120,
    KEYS_TRIED_MAX = 20,
};

/* Only public keys: with HS256, anybody who knows the published key could sign. */
static const char *const ALGORITHMS[] = {"RS256", "RS384", "RS512", "PS256", "PS384",
                                         "PS512", "ES256", "ES384", "ES512", NULL};

static bool fits(const Json *key, const char *algorithm, const char *key_id) {
    const char *use = json_get_string(key, "use");
    const char *its_algorithm = json_get_string(key, "alg");
    return string_equals(json_get_string(key, "kty"), *algorithm == 'E' ? "EC" : "RSA") &&
           (!use || string_equals(use, "sig")) &&
           (!its_algorithm || string_equals(its_algorithm, algorithm)) &&
           (!key_id || string_equals(json_get_string(key, "kid"), key_id));
}

static bool is_signed_by(Arena *arena, cjose_jws_t *token, const Json *key) {
    const char *text = json_print(arena, key);
    cjose_err failure;
    cjose_jwk_t *imported = cjose_jwk_import(text, strlen(text), &failure);
    if (!imported) {
        return false;
    }
    bool is_signed = cjose_jws_verify(token, imported, &failure);
    cjose_jwk_release(imported);
    return is_signed;
}

static void release(void *token) {
    cjose_jws_release(token);
}

static const Json *verified_claims(Arena *arena, const char *text, const Json *keys) {
    cjose_err failure;
    cjose_jws_t *token = arena_own(arena, cjose_jws_import(text, strlen(text), &failure), release);
    cjose_header_t *header = token ? cjose_jws_get_protected(token) : NULL;
    const char *algorithm = header ? cjose_header_get(header, CJOSE_HDR_ALG, &failure) : NULL;
    if (!algorithm || !g_strv_contains(ALGORITHMS, algorithm)) {
        return NULL;
    }
    const char *key_id = cjose_header_get(header, CJOSE_HDR_KID, &failure);
    int tried = 0;
    JSON_EACH (key, json_get(keys, "keys")) {
        uint8_t *payload = NULL;
        size_t length = 0;
        if (fits(key, algorithm, key_id) && tried++ < KEYS_TRIED_MAX &&
            is_signed_by(arena, token, key) &&
            cjose_jws_get_plaintext(token, &payload, &length, &failure)) {
            return json_parse(arena, arena_copy_bytes(arena, payload, length), length,
                              &(Error){.arena = arena});
        }
    }
    return NULL;
}

static bool is_for(Arena *arena, const Json *claims, const char *client_id) {
    const Json *audience = json_get(claims, "aud");
    const char *party = json_get_string(claims, "azp");
    if (party && !string_equals(party, client_id)) {
        return false;
    }
    return string_equals(json_string(audience), client_id) ||
           (strings_contain(json_strings(arena, audience), client_id) &&
            (party || json_count(audience) == 1));
}

static bool is_current(const Json *claims) {
    double now = (double)clock_now_ms() / SECOND_MS;
    return json_double(json_get(claims, "exp")) > now - CLOCK_SKEW_SECONDS &&
           json_double(json_get(claims, "nbf")) < now + CLOCK_SKEW_SECONDS;
}

/* No words if it has none. */
static Text find_fault(Arena *arena, const Json *claims, const TokenDemands *demands) {
    if (!claims) {
        return (Text){"the token's signature is wrong", "令牌签名无效"};
    }
    if (!string_equals(json_get_string(claims, "iss"), demands->issuer)) {
        return (Text){"the token has another issuer", "令牌的签发者不符"};
    }
    if (!is_for(arena, claims, demands->client_id)) {
        return (Text){"the token has another audience", "令牌的受众不符"};
    }
    if (!string_equals(json_get_string(claims, "nonce"), demands->nonce)) {
        return (Text){"the token has another sign-on's nonce", "令牌不属于本次登录"};
    }
    if (!is_current(claims)) {
        return (Text){"the token has expired, or a clock is wrong", "令牌已过期，或时钟不准"};
    }
    if (string_is_empty(json_get_string(claims, "sub"))) {
        return (Text){"the token names nobody", "令牌未指明用户"};
    }
    return (Text){0};
}

const Json *id_token_read(const Provider *provider, const char *token, const TokenDemands *demands,
                          Error *error) {
    const Json *claims = verified_claims(error->arena, token, demands->keys);
    Text fault = find_fault(error->arena, claims, demands);
    return !fault.english || sign_on_refuse(provider, fault, error) ? claims : NULL;
}
