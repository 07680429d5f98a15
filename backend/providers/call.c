#include "backend/providers/call.h"

#include <curl/curl.h>
#include <string.h>

#include "backend/access/reach.h"
#include "engine/base/memory.h"

enum {
    ANSWER_BYTES_MAX = 16 * 1024 * 1024,
    CONNECT_MS_MAX = 5 * 1000,
    CALL_MS_MAX = 20 * 1000,
};

static const ErrorType PROVIDER_NEEDS_TLS = {
    "provider_needs_tls",
    ERROR_REFUSED,
    {"Secrets would travel to “{provider}” unencrypted.", "发往“{provider}”的密钥将不被加密。"},
    {"Use an address that begins with https://.", "请使用以 https:// 开头的地址。"}};

typedef struct Exchange {
    const Provider *provider;
    bool is_plain;
    GString *body;
    bool has_allowed_address; /* a name can have several */
    const ErrorType *refusal;
} Exchange;

static curl_socket_t open_socket(void *context, curlsocktype purpose G_GNUC_UNUSED,
                                 struct curl_sockaddr *target) {
    Exchange *exchange = context;
    const Provider *provider = exchange->provider;
    Address address = address_of_socket(&target->addr);
    if (!access_may_reach(&provider->server->options, provider->tenant, address)) {
        exchange->refusal = &ADDRESS_NOT_ALLOWED;
        return CURL_SOCKET_BAD;
    }
    if (exchange->is_plain && !networks_contain("127.0.0.0/8,::1", address)) {
        exchange->refusal = &PROVIDER_NEEDS_TLS;
        return CURL_SOCKET_BAD;
    }
    exchange->has_allowed_address = true;
    return socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
}

static size_t keep_body(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *body) {
    if (((GString *)body)->len + count > ANSWER_BYTES_MAX) {
        return 0;
    }
    g_string_append_len(body, bytes, (gssize)count);
    return count;
}

static const char *encode_pairs(Arena *arena, const char *const *pairs) {
    GString *text = arena_string_buffer(arena);
    for (; *pairs; pairs += 2) {
        if (pairs[1]) {
            g_string_append_printf(text, "%s%s=", text->len ? "&" : "", pairs[0]);
            g_string_append_uri_escaped(text, pairs[1], NULL, false);
        }
    }
    return text->str;
}

const char *url_with_query(Arena *arena, const char *url, const char *const *query) {
    return arena_printf(arena, "%s%c%s", url, strchr(url, '?') ? '&' : '?',
                        encode_pairs(arena, query));
}

static void set_content(Arena *arena, CURL *handle, const ProviderCall *call) {
    struct curl_slist *headers = curl_slist_append(NULL, "Expect:");
    for (const char *const *line = call->headers; line && *line; line++) {
        headers =
            curl_slist_append(headers, g_strdelimit(arena_copy_string(arena, *line), "\r\n", ' '));
    }
    if (call->json) {
        headers = curl_slist_append(headers, "Content-Type: application/json; charset=utf-8");
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, json_print(arena, call->json));
    } else if (call->form) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, encode_pairs(arena, call->form));
    }
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, call->method);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER,
                     arena_own(arena, headers, (GDestroyNotify)curl_slist_free_all));
}

static int is_stopping(void *server, curl_off_t to_get G_GNUC_UNUSED, curl_off_t got G_GNUC_UNUSED,
                       curl_off_t to_send G_GNUC_UNUSED, curl_off_t sent G_GNUC_UNUSED) {
    return ((Server *)server)->is_stopping;
}

static void set_way(CURL *handle, Exchange *exchange) {
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS_MAX);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)CALL_MS_MAX);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, is_stopping);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, exchange->provider->server);
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, exchange);
    if (exchange->is_plain || access_confines(exchange->provider->tenant)) {
        /* Where a proxy from the environment would connect to cannot be checked. */
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    }
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Backflow/" BACKFLOW_VERSION);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, exchange->body);
}

bool provider_call(const Provider *provider, const ProviderCall *call, ProviderAnswer *answer,
                   Error *error) {
    Arena *arena = error->arena;
    Exchange exchange = {provider, g_ascii_strncasecmp(call->url, "https://", 8) != 0,
                         .body = arena_string_buffer(arena)};
    CURL *handle = curl_easy_init();
    curl_easy_setopt(handle, CURLOPT_URL, call->url);
    set_way(handle, &exchange);
    set_content(arena, handle, call);
    CURLcode code = curl_easy_perform(handle);
    *answer = (ProviderAnswer){0};
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &answer->status);
    struct curl_header *header = NULL;
    if (call->wanted_header &&
        curl_easy_header(handle, call->wanted_header, 0, CURLH_HEADER, -1, &header) == CURLHE_OK) {
        answer->header = arena_copy_string(arena, header->value);
    }
    curl_easy_cleanup(handle);
    if (code != CURLE_OK) {
        return exchange.refusal && !exchange.has_allowed_address
                   ? error_raise(error, exchange.refusal, PARAMS("provider", provider->name))
                   : provider_fail(provider, curl_easy_strerror(code), error);
    }
    const GString *body = exchange.body;
    if (!memory_expect(json_weight(body->str, body->len), error)) {
        return false;
    }
    answer->json = json_parse(arena, body->str, body->len, &(Error){.arena = arena});
    return true;
}
