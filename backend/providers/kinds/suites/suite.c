#include "backend/providers/kinds/suites/suite.h"

#include <string.h>

#include "backend/platform/shape/fields.h"
#include "backend/providers/kinds/suites/memo.h"

enum {
    NAPS_PER_SECOND = 10,
    WAIT_SECONDS_MAX = 60,
};

/* Limits are by the second or by the minute, and the vendors allow three more tries. */
static const int WAIT_SECONDS[] = {1, 5, WAIT_SECONDS_MAX};

const Text NOTICE_BUTTON = {"Open", "打开"};
const Text OUT_OF_REACH = {"the person has left, or may not use the app",
                           "此人已离职或不在应用的可见范围内"};

static const ErrorType NOTICE_NOT_DELIVERED = {
    "notice_not_delivered",
    ERROR_REFUSED,
    {"“{provider}” did not pass the notice on: {why}.", "“{provider}”未将通知送达本人：{why}。"},
    {"Mend that in its admin console, or wait a day, then retry.",
     "请在该平台的管理后台处理，或次日再重试。"}};

const char *suite_text(const Json *value) {
    return json_is_number(value) ? json_number_text(value) : json_string(value);
}

const char *suite_get(const Json *object, const char *key) {
    return suite_text(json_get(object, key));
}

bool suite_is_true(const Json *object, const char *key) {
    return json_get_bool(object, key) || string_equals(json_get_string(object, key), "true");
}

List suite_texts(Arena *arena, const Json *array) {
    List texts = {0};
    JSON_EACH (item, array) {
        if (!string_is_empty(suite_text(item))) {
            list_append(arena, &texts, suite_text(item));
        }
    }
    return texts;
}

const char *suite_either(const char *first, const char *second) {
    return string_is_empty(first) && second ? second : first;
}

const char *suite_url(Arena *arena, const char *base, const char *path, const char *const *query) {
    int length = (int)strlen(base) - g_str_has_suffix(base, "/");
    const char *url = arena_printf(arena, "%.*s%s", length, base, path);
    return query ? url_with_query(arena, url, query) : url;
}

char *suite_replace(Arena *arena, const char *text, const char *const *pairs) {
    GString *result = g_string_append(arena_string_buffer(arena), text);
    for (; *pairs; pairs += 2) {
        g_string_replace(result, pairs[0], pairs[1], 0);
    }
    return result->str;
}

Json *suite_agent(const Provider *provider, Error *error) {
    gint64 agent = 0;
    if (!g_ascii_string_to_signed(provider_text(provider, "agentId"), 10, 1, INT64_MAX, &agent,
                                  NULL)) {
        field_refuse("AgentId", (Text){"a whole number", "整数"}, error);
        return NULL;
    }
    return json_new_integer(error->arena, agent);
}

static const char *first_of(const Json *answer, const char *const *keys) {
    const char *text = NULL;
    for (; *keys && string_is_empty(text); keys++) {
        text = suite_get(answer, *keys);
    }
    return text;
}

const char *suite_code(const Json *answer) {
    const char *code = first_of(answer, PARAMS("sub_code", "errcode", "code", "error"));
    return string_is_empty(code) || string_equals(code, "0") ? NULL : code;
}

static bool has_code(const ProviderAnswer *answer, const char *const *codes) {
    const char *code = suite_code(answer->json);
    return code && codes && g_strv_contains(codes, code);
}

static bool is_busy(const Suite *suite, const ProviderAnswer *answer) {
    return answer->status == 429 || answer->status >= 500 || has_code(answer, suite->busy_codes);
}

/* A vendor's message may quote what it was sent. */
static const char *cause_of(const Provider *provider, Arena *arena, const Json *answer,
                            const char *token) {
    const char *message =
        first_of(answer, PARAMS("sub_msg", "errmsg", "msg", "message", "error_description"));
    return suite_replace(arena,
                         arena_printf(arena, "%s %s", suite_code(answer), message ? message : ""),
                         PARAMS(provider_text(provider, "appSecret"), "…", token, "…"));
}

static const Json *judge(const Provider *provider, const Suite *suite, const ProviderAnswer *answer,
                         const char *token, Error *error) {
    if (suite_code(answer->json)) {
        bool may_pass = is_busy(suite, answer) || has_code(answer, suite->stale_token_codes);
        (may_pass ? provider_fail : provider_refuse)(
            provider, cause_of(provider, error->arena, answer->json, token), error);
        return NULL;
    }
    if (answer->status != 200 || !cJSON_IsObject(answer->json)) {
        provider_fail(provider, arena_printf(error->arena, "HTTP %ld, JSON?", answer->status),
                      error);
        return NULL;
    }
    return answer->json;
}

static const char *app_token(const Provider *provider, const Suite *suite, Error *error) {
    Arena *arena = error->arena;
    const char *token = memo_token(provider, arena);
    if (token) {
        return token;
    }
    const ProviderCall call = suite->token_call(provider, arena);
    ProviderAnswer answer;
    if (!provider_call(provider, &call, &answer, error) ||
        !judge(provider, suite, &answer, NULL, error)) {
        return NULL;
    }
    token = json_get_string(answer.json, suite->token_member);
    if (string_is_empty(token)) {
        suite_require(provider, NULL, suite->token_member, error);
        return NULL;
    }
    const char *seconds = suite_get(answer.json, suite->seconds_member);
    memo_keep_token(provider, arena, token, seconds ? g_ascii_strtoll(seconds, NULL, 10) : 0);
    return token;
}

static bool send_once(const Provider *provider, const Suite *suite, const SuiteCall *call,
                      const char *token, ProviderAnswer *answer, Error *error) {
    Arena *arena = error->arena;
    const char *url = call->url;
    const char *header = call->header;
    if (token && suite->is_bearer) {
        header = arena_printf(arena, "Authorization: Bearer %s", token);
    } else if (token) {
        url = url_with_query(arena, url, PARAMS("access_token", token));
    }
    const ProviderCall sent = {url, .headers = PARAMS(header), .json = call->body,
                               .wanted_header = suite->wait_header};
    return provider_call(provider, &sent, answer, error);
}

void suite_wait(const Provider *provider, int64_t seconds) {
    int64_t naps = CLAMP(seconds, 1, WAIT_SECONDS_MAX) * NAPS_PER_SECOND;
    for (; naps > 0 && !provider->server->is_stopping; naps--) {
        g_usleep(G_USEC_PER_SEC / NAPS_PER_SECOND);
    }
}

const Json *suite_call(const Provider *provider, const Suite *suite, SuiteCall call, Error *error) {
    bool may_renew = !call.is_tokenless;
    for (size_t waits = 0;;) {
        const char *token = call.is_tokenless ? NULL : app_token(provider, suite, error);
        ProviderAnswer answer;
        if ((!token && !call.is_tokenless) ||
            !send_once(provider, suite, &call, token, &answer, error)) {
            return NULL;
        }
        if (has_code(&answer, call.tolerated)) {
            return answer.json;
        }
        if (may_renew && has_code(&answer, suite->stale_token_codes)) {
            may_renew = false;
            memo_drop_token(provider, error->arena);
        } else if (call.is_patient && waits < G_N_ELEMENTS(WAIT_SECONDS) &&
                   is_busy(suite, &answer)) {
            suite_wait(provider, answer.header ? g_ascii_strtoll(answer.header, NULL, 10)
                                               : WAIT_SECONDS[waits]);
            waits++;
        } else {
            const Json *json = judge(provider, suite, &answer, token, error);
            bool is_whole =
                json && (!call.expected || suite_require(provider, json_get(json, call.expected),
                                                         call.expected, error));
            return is_whole ? json : NULL;
        }
    }
}

bool suite_require(const Provider *provider, const Json *value, const char *name, Error *error) {
    return !json_is_null(value) ||
           provider_fail(provider, arena_printf(error->arena, "%s?", name), error);
}

Identity suite_identity(const Provider *provider, const char *subject, const char *user_id) {
    return (Identity){subject, .user_id = provider_switch(provider, "matchById") ? user_id : NULL};
}

bool suite_refuse_denied(const Provider *provider, Error *error) {
    return sign_on_refuse(
        provider, (Text){"it was cancelled or denied there", "登录已取消或被对方拒绝"}, error);
}

bool suite_refuse_outsider(const Provider *provider, Error *error) {
    return sign_on_refuse(provider,
                          (Text){"you are not among the company's staff who may use this app",
                                 "您不是本企业可使用此应用的在职成员"},
                          error);
}

bool suite_refuse_notice(const Provider *provider, Text why, const char *code, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("provider", provider->name, "code", code));
    json_put_text(error->arena, params, "why", why);
    return error_raise_with(error, &NOTICE_NOT_DELIVERED, params);
}
