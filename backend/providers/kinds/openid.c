/* OpenID Connect, with the authorisation code and PKCE. The provider's description and keys are
 * read for each sign-on, so a new key works at once. */
#include <sodium.h>
#include <string.h>

#include "backend/platform/support/secrets.h"
#include "backend/providers/call.h"
#include "backend/providers/kinds/id_token.h"
#include "backend/providers/sign_on.h"

static const Setting SETTINGS[] = {
    {"issuer",
     SETTING_ADDRESS,
     {"Issuer", "签发者地址"},
     {"Such as https://login.example.com/realms/staff",
      "例如 https://login.example.com/realms/staff"},
     .is_required = true},
    {"clientId", SETTING_TEXT, {"Client ID", "客户端 ID"}, .is_required = true},
    {"clientSecret", SETTING_SECRET, .label = {"Client secret", "客户端密钥"}},
    {"userClaim",
     SETTING_TEXT,
     {"Claim with the user name", "用户名所在的声明"},
     {"Without it, people are matched by a verified e-mail address. Name only a claim that they cannot change themselves.",
      "留空则按已验证的邮箱匹配账号。只能填写用户本人无法修改的声明。"},
     .is_advanced = true},
    {"scopes",
     SETTING_TEXT,
     {"Scopes", "授权范围"},
     .fallback = "openid email profile",
     .is_advanced = true},
    {0},
};

static const Json *fetch(const Provider *provider, const ProviderCall *call, const char *what,
                         Error *error) {
    ProviderAnswer answer;
    if (!provider_call(provider, call, &answer, error)) {
        return NULL;
    }
    if (answer.status != 200 || !cJSON_IsObject(answer.json)) {
        provider_fail(provider, arena_printf(error->arena, "%s: HTTP %ld", what, answer.status),
                      error);
        return NULL;
    }
    return answer.json;
}

static const char *without_slash(Arena *arena, const char *url) {
    return arena_copy_bytes(arena, url, strlen(url) - g_str_has_suffix(url, "/"));
}

static const Json *discover(const Provider *provider, Error *error) {
    Arena *arena = error->arena;
    const char *issuer = without_slash(arena, provider_text(provider, "issuer"));
    const ProviderCall call = {
        .url = arena_printf(arena, "%s/.well-known/openid-configuration", issuer)};
    const Json *about = fetch(provider, &call, "openid-configuration", error);
    for (const char *const *name =
             PARAMS("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri");
         about && *name; name++) {
        const char *url = json_get_string(about, *name);
        if (!url || !g_str_has_prefix(url, "http")) {
            provider_fail(provider, arena_printf(arena, "openid-configuration: %s?", *name), error);
            return NULL;
        }
    }
    const char *named = json_get_string(about, "issuer");
    if (about && !string_equals(without_slash(arena, named), issuer)) {
        provider_refuse(provider, arena_printf(arena, "issuer = %s", named), error);
        return NULL;
    }
    return about;
}

static const Json *fetch_keys(const Provider *provider, const Json *about, Error *error) {
    return fetch(provider, &(ProviderCall){.url = json_get_string(about, "jwks_uri")}, "jwks",
                 error);
}

static const char *challenge_of(Arena *arena, const char *verifier) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)verifier, strlen(verifier));
    size_t size = 2 * sizeof digest;
    return sodium_bin2base64(arena_allocate(arena, size), size, digest, sizeof digest,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

static const char *begin(const Provider *provider, const SignOn *sign_on, Error *error) {
    const Json *about = discover(provider, error);
    if (!about) {
        return NULL;
    }
    return url_with_query(
        error->arena, json_get_string(about, "authorization_endpoint"),
        PARAMS("response_type", "code", "client_id", provider_text(provider, "clientId"),
               "redirect_uri", sign_on->return_url, "scope", provider_text(provider, "scopes"),
               "state", sign_on->state, "nonce", sign_on->nonce, "code_challenge",
               challenge_of(error->arena, sign_on->verifier), "code_challenge_method", "S256"));
}

static const char *basic_header(Arena *arena, const char *id, const char *secret) {
    g_autofree char *user = g_uri_escape_string(id, NULL, false);
    g_autofree char *password = g_uri_escape_string(secret, NULL, false);
    const char *both = arena_printf(arena, "%s:%s", user, password);
    g_autofree char *encoded = g_base64_encode((const guchar *)both, strlen(both));
    return arena_printf(arena, "Authorization: Basic %s", encoded);
}

static bool redeem(const Provider *provider, const Json *about, const SignOn *sign_on,
                   const char *code, ProviderAnswer *answer, Error *error) {
    Arena *arena = error->arena;
    const char *id = provider_text(provider, "clientId");
    const char *secret = provider_text(provider, "clientSecret");
    List ways = json_strings(arena, json_get(about, "token_endpoint_auth_methods_supported"));
    bool is_basic = secret && (!ways.count || strings_contain(ways, "client_secret_basic"));
    const ProviderCall call = {
        json_get_string(about, "token_endpoint"),
        .headers =
            PARAMS("Accept: application/json", is_basic ? basic_header(arena, id, secret) : NULL),
        .form = PARAMS("grant_type", "authorization_code", "code", code, "redirect_uri",
                       sign_on->return_url, "code_verifier", sign_on->verifier, "client_id",
                       is_basic ? NULL : id, "client_secret", is_basic ? NULL : secret)};
    return provider_call(provider, &call, answer, error);
}

static bool refuse_grant(const Provider *provider, const ProviderAnswer *answer, Error *error) {
    const char *code = json_get_string(answer->json, "error");
    return code ? provider_refuse(provider, code, error)
                : provider_fail(provider,
                                arena_printf(error->arena, "token: HTTP %ld", answer->status),
                                error);
}

/* A made-up code is refused as such only once the client's own secret has been accepted. */
static bool test(const Provider *provider, Error *error) {
    Arena *arena = error->arena;
    const Json *about = discover(provider, error);
    const SignOn trial = {sign_on_return_url(provider->server, arena),
                          .verifier = digest_of_text(arena, "test")};
    ProviderAnswer answer;
    return about && fetch_keys(provider, about, error) &&
           redeem(provider, about, &trial, "test", &answer, error) &&
           (string_equals(json_get_string(answer.json, "error"), "invalid_grant") ||
            refuse_grant(provider, &answer, error));
}

/* RFC 9207: or one provider could have another's code sent to itself. */
static bool check_answer(const Provider *provider, const Json *about, const Json *answer,
                         Error *error) {
    const char *issuer = json_get_string(answer, "iss");
    if (!json_get_string(answer, "code")) {
        return sign_on_refuse(
            provider, (Text){"it was cancelled or denied there", "登录已取消或被对方拒绝"}, error);
    }
    return (issuer ? string_equals(issuer, json_get_string(about, "issuer"))
                   : !json_get_bool(about, "authorization_response_iss_parameter_supported")) ||
           sign_on_refuse(provider, (Text){"the answer has another issuer", "应答的签发者不符"},
                          error);
}

/* Many providers keep what is asked for by scope out of the token. */
static const Json *with_profile(const Provider *provider, const Json *about, const Json *tokens,
                                const Json *claims, Error *error) {
    const char *user_claim = provider_text(provider, "userClaim");
    const char *url = json_get_string(about, "userinfo_endpoint");
    const char *token = json_get_string(tokens, "access_token");
    if (!url || !token || json_get(claims, user_claim ? user_claim : "email_verified")) {
        return claims;
    }
    const ProviderCall call = {
        url, .headers = PARAMS(arena_printf(error->arena, "Authorization: Bearer %s", token))};
    const Json *profile = fetch(provider, &call, "userinfo", error);
    if (profile && !json_equals(json_get(profile, "sub"), json_get(claims, "sub"))) {
        sign_on_refuse(provider, (Text){"the profile is somebody else's", "用户资料与令牌不符"},
                       error);
        return NULL;
    }
    return profile;
}

/* An address or a number counts only with the provider's word that it was verified. */
static const char *vouched(Arena *arena, const Json *claims, const char *name) {
    const Json *word = json_get(claims, arena_printf(arena, "%s_verified", name));
    bool is_verified = cJSON_IsTrue(word) || string_equals(json_string(word), "true");
    return is_verified || !g_strv_contains(PARAMS("email", "phone_number"), name)
               ? json_get_string(claims, name)
               : NULL;
}

static const Json *read_claims(const Provider *provider, const Json *about, const SignOn *sign_on,
                               Error *error) {
    ProviderAnswer tokens;
    if (!redeem(provider, about, sign_on, json_get_string(sign_on->answer, "code"), &tokens,
                error)) {
        return NULL;
    }
    const char *token = json_get_string(tokens.json, "id_token");
    if (tokens.status != 200 || !token) {
        refuse_grant(provider, &tokens, error);
        return NULL;
    }
    const TokenDemands demands = {fetch_keys(provider, about, error),
                                  json_get_string(about, "issuer"),
                                  provider_text(provider, "clientId"), sign_on->nonce};
    const Json *claims = demands.keys ? id_token_read(provider, token, &demands, error) : NULL;
    return claims ? with_profile(provider, about, tokens.json, claims, error) : NULL;
}

static bool finish(const Provider *provider, const SignOn *sign_on, Identity *identity,
                   Error *error) {
    Arena *arena = error->arena;
    const Json *about = discover(provider, error);
    const Json *claims = about && check_answer(provider, about, sign_on->answer, error)
                             ? read_claims(provider, about, sign_on, error)
                             : NULL;
    if (!claims) {
        return false;
    }
    const char *user_claim = provider_text(provider, "userClaim");
    /* Another issuer may mean somebody else by the same `sub`. */
    const char *subject = arena_printf(arena, "%s\n%s", json_get_string(about, "issuer"),
                                       json_get_string(claims, "sub"));
    *identity = (Identity){digest_of_text(arena, subject),
                           user_claim ? vouched(arena, claims, user_claim) : NULL,
                           vouched(arena, claims, "email"), json_get_string(claims, "email")};
    return true;
}

const ProviderKind OPENID_PROVIDER = {"openid",       {"OpenID Connect", "OpenID Connect"},
                                      SETTINGS,       test,
                                      .begin = begin, .finish = finish};
