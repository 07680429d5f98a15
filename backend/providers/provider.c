#include "backend/providers/provider.h"

// clang-format off
#define KINDS(X) \
    X(OPENID_PROVIDER) \
    X(LDAP_PROVIDER) \
    X(ACTIVE_DIRECTORY_PROVIDER) \
    X(DINGTALK_PROVIDER) \
    X(FEISHU_PROVIDER) \
    X(WECOM_PROVIDER)
// clang-format on

#define DECLARE(name) extern const ProviderKind name;
#define ADDRESS(name) &(name),

KINDS(DECLARE)

const ProviderKind *const PROVIDER_KINDS[] = {KINDS(ADDRESS) NULL};

static const ErrorType PROVIDER_UNREACHABLE = {
    "provider_unreachable",
    ERROR_UNAVAILABLE,
    {"“{provider}” did not answer as it should: {cause}", "“{provider}”没有正常响应：{cause}"},
    {"Try again later, or ask an admin to check its address.",
     "请稍后重试，或请管理员检查其地址。"}};

static const ErrorType PROVIDER_REFUSED = {
    "provider_refused",
    ERROR_REFUSED,
    {"“{provider}” refused: {cause}", "“{provider}”拒绝了请求：{cause}"},
    {"An admin can check its settings, and the permissions that Backflow has there.",
     "请管理员检查其设置，以及 Backflow 在该系统中的权限。"}};

static const ErrorType SIGN_ON_REFUSED = {
    "sign_on_refused",
    ERROR_UNAUTHENTICATED,
    {"The sign-on through “{provider}” was refused: {why}.", "通过“{provider}”登录被拒绝：{why}。"},
    {"Try again, or ask an admin.", "请重试，或联系管理员。"}};

const ProviderKind *provider_kind_named(const char *name) {
    const ProviderKind *const *kind = PROVIDER_KINDS;
    while (*kind && !string_equals((*kind)->name, name)) {
        kind++;
    }
    return *kind;
}

const char *provider_text(const Provider *provider, const char *name) {
    const char *text = json_get_string(provider->settings, name);
    const Setting *setting = provider->kind->settings;
    while (setting->name && !string_equals(setting->name, name)) {
        setting++;
    }
    return string_is_empty(text) ? setting->fallback : text;
}

bool provider_switch(const Provider *provider, const char *name) {
    return json_get_bool(provider->settings, name);
}

static bool blame(const Provider *provider, const ErrorType *type, const char *cause,
                  Error *error) {
    g_autofree char *valid = g_utf8_make_valid(cause ? cause : "", -1);
    return error_raise(
        error, type,
        PARAMS("provider", provider->name, "cause", quote_shortened(error->arena, valid)));
}

bool provider_fail(const Provider *provider, const char *cause, Error *error) {
    return blame(provider, &PROVIDER_UNREACHABLE, cause, error);
}

bool provider_refuse(const Provider *provider, const char *cause, Error *error) {
    return blame(provider, &PROVIDER_REFUSED, cause, error);
}

bool sign_on_refuse(const Provider *provider, Text why, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("provider", provider->name));
    json_put_text(error->arena, params, "why", why);
    return error_raise_with(error, &SIGN_ON_REFUSED, params);
}
