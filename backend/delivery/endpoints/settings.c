#include "backend/delivery/endpoints/settings.h"

#include <sodium.h>
#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/shape/list_field.h"
#include "backend/platform/shape/shape.h"
#include "validator/endpoint_name.h"

enum {
    DESTINATION_BYTES_MAX = 249,
    SECRET_BYTES = 24,
    SECRET_LENGTH_MAX = 128,
    LIST_BYTES_MAX = 8000,
    TIMEOUT_DEFAULT_MS = 10 * 1000,
};

static const ErrorType EVENT_UNKNOWN = {
    "event_unknown",
    ERROR_REFUSED,
    {"No event is called “{pattern}”.", "没有名为“{pattern}”的事件。"},
    {"Use names such as task.created, or patterns such as instance.* and *.",
     "请使用 task.created 这样的名称，或 instance.*、* 这样的通配形式。"}};

static bool check_name(const char *name, Error *error) {
    return endpoint_name_is_valid(name) ||
           field_refuse("name",
                        (Text){"at most 128 letters, digits, dots, - and _",
                               "不超过 128 个字母、汉字、数字、点、- 或 _"},
                        error);
}

static bool check_url(const char *url, Error *error) {
    CURLU *parts = curl_url();
    bool is_valid = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                    (g_ascii_strncasecmp(url, "http://", 7) == 0 ||
                     g_ascii_strncasecmp(url, "https://", 8) == 0);
    char *user = NULL;
    is_valid = is_valid && curl_url_get(parts, CURLUPART_USER, &user, 0) == CURLUE_NO_USER;
    curl_free(user);
    curl_url_cleanup(parts);
    return is_valid ||
           field_refuse("url",
                        (Text){"an http or https URL with no password (put that in headers)",
                               "不含密码的 http 或 https 地址（密码请放在请求头中）"},
                        error);
}

static bool read_target(Work *work, const Json *given, Endpoint *endpoint, Error *error) {
    endpoint->url = json_get_string(given, "url");
    endpoint->broker = json_get_string(given, "broker");
    endpoint->destination = endpoint->broker ? json_get_string(given, "destination") : NULL;
    if (!endpoint->broker) {
        return shape_require("{url, ...}", given, error) && check_url(endpoint->url, error);
    }
    if (endpoint->url) {
        return field_refuse(
            "url", (Text){"left out when there is a broker", "空（已指定消息队列）"}, error);
    }
    return outlet_for(work->server, work->caller.tenant, endpoint, error) &&
           shape_require("{destination, ...}", given, error) &&
           (strlen(endpoint->destination) <= DESTINATION_BYTES_MAX ||
            field_refuse("destination", (Text){"at most 249 bytes long", "不超过 249 字节的文本"},
                         error));
}

static bool is_short_list(Arena *arena, const Json *list, const char *name, Error *error) {
    return strlen(json_print(arena, list)) <= LIST_BYTES_MAX ||
           field_refuse(name, (Text){"at most 8,000 bytes long", "不超过 8000 字节"}, error);
}

static bool check_headers(const Json *headers, Error *error) {
    JSON_EACH (header, headers) {
        const char *name = header->string;
        bool is_valid = *name && !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")];
        is_valid &= !string_is_empty(json_string(header));
        for (const char *at = json_string(header); is_valid && *at; at++) {
            is_valid = !g_ascii_iscntrl(*at);
        }
        if (!is_valid) {
            return field_refuse("headers",
                                (Text){"an object of header names, each with one line of text",
                                       "由请求头名称和单行文本组成的对象"},
                                error);
        }
    }
    return true;
}

static bool check_events(List patterns, Error *error) {
    LIST_EACH (const char, pattern, patterns) {
        bool is_known = g_str_has_prefix(pattern, LISTENER_EVENT_PREFIX);
        for (const char *const *type = OUTBOX_EVENT_TYPES; *type; type++) {
            is_known |= g_pattern_match_simple(pattern, *type);
        }
        if (!is_known) {
            return error_raise(error, &EVENT_UNKNOWN, PARAMS("pattern", pattern));
        }
    }
    return true;
}

static bool check_secret(const char *secret, Error *error) {
    unsigned char key[SECRET_LENGTH_MAX];
    size_t length = 0;
    size_t prefix_length = strlen(SECRET_PREFIX);
    return (g_str_has_prefix(secret, SECRET_PREFIX) &&
            sodium_base642bin(key, sizeof key, secret + prefix_length,
                              strlen(secret) - prefix_length, NULL, &length, NULL,
                              sodium_base64_VARIANT_ORIGINAL) == 0 &&
            length >= SECRET_BYTES) ||
           field_refuse("secret",
                        (Text){"whsec_ followed by at least 24 bytes in Base64",
                               "whsec_ 加上至少 24 字节的 Base64 文本"},
                        error);
}

static const char *choose_secret(Arena *arena, const Json *given, const char *saved) {
    const char *secret = json_get_string(given, "secret");
    if (secret || (saved && !json_get_bool(given, "newSecret"))) {
        return secret ? secret : saved;
    }
    unsigned char key[SECRET_BYTES];
    randombytes_buf(key, sizeof key);
    g_autofree char *encoded = g_base64_encode(key, sizeof key);
    return arena_printf(arena, SECRET_PREFIX "%s", encoded);
}

/* What is not given stays as it is in `endpoint`, but for the target. */
static bool read_settings(Work *work, const Json *given, Endpoint *endpoint, Error *error) {
    Arena *arena = work->arena;
    const Json *headers = json_get(given, "headers");
    int timeout_ms = (int)json_get_integer(given, "timeoutMs");
    endpoint->headers = json_is_null(headers) ? endpoint->headers : headers;
    endpoint->timeout_ms = timeout_ms ? timeout_ms : endpoint->timeout_ms;
    endpoint->secret = choose_secret(arena, given, endpoint->secret);
    if (!json_is_null(json_get(given, "paused"))) {
        endpoint->is_paused = json_get_bool(given, "paused");
    }
    return check_name(endpoint->name, error) && read_target(work, given, endpoint, error) &&
           field_list_change(given, "events", SIZE_MAX, &endpoint->events, error) &&
           is_short_list(arena, json_new_strings(arena, endpoint->events), "events", error) &&
           check_events(endpoint->events, error) &&
           is_short_list(arena, headers, "headers", error) &&
           check_headers(endpoint->headers, error) && check_secret(endpoint->secret, error);
}

/* What cannot be decrypted cannot be kept, and must not be dropped unasked. */
static bool check_can_keep(const Endpoint *endpoint, const Json *body, Error *error) {
    bool gives_all = !json_is_null(json_get(body, "headers")) &&
                     (json_get_string(body, "secret") || json_get_bool(body, "newSecret"));
    return gives_all || endpoint_check_readable(endpoint, error);
}

bool endpoint_take_settings(Work *work, const Json *given, Endpoint *endpoint, Error *error) {
    endpoint->events = (List){0};
    endpoint->timeout_ms = TIMEOUT_DEFAULT_MS;
    endpoint->is_paused = false;
    return check_can_keep(endpoint, given, error) && read_settings(work, given, endpoint, error);
}

/* A header's name has no letter case. */
static Json *merge_headers(Arena *arena, const Json *saved, const Json *changes) {
    Json *merged = json_new_object(arena);
    JSON_EACH (header, saved) {
        if (!cJSON_GetObjectItem(changes, header->string)) {
            json_put_copy(arena, merged, header->string, header);
        }
    }
    JSON_EACH (header, changes) {
        if (!json_is_null(header)) {
            json_put_copy(arena, merged, header->string, header);
        }
    }
    return merged;
}

static void keep_text(Arena *arena, Json *body, const char *name, const char *saved) {
    if (!json_get(body, name)) {
        json_put_string(arena, body, name, saved);
    }
}

bool endpoint_take_change(Work *work, const Json *change, Endpoint *endpoint, Error *error) {
    Arena *arena = work->arena;
    const Json *headers = json_get(change, "headers");
    if (!check_can_keep(endpoint, change, error) ||
        !is_short_list(arena, headers, "headers", error)) {
        return false;
    }
    Json *body = json_copy(arena, change);
    json_set(arena, body, "headers", merge_headers(arena, endpoint->headers, headers));
    if (json_is_null(json_get(change, "broker"))) {
        keep_text(arena, body, "url", endpoint->url);
    }
    if (json_is_null(json_get(change, "url"))) {
        keep_text(arena, body, "broker", endpoint->broker);
        keep_text(arena, body, "destination", endpoint->destination);
    }
    return read_settings(work, body, endpoint, error);
}
