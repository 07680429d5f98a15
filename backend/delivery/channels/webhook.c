/* A parcel as an HTTP POST, signed in the manner of Standard Webhooks. */
#include <sodium.h>
#include <string.h>

#include "backend/access/reach.h"
#include "backend/delivery/channels/channel.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    ANSWER_BYTES_MAX = 1024 * 1024
};

typedef struct Exchange {
    const Options *options;
    const char *tenant;
    GString *answer;
    bool is_cut;
    bool has_allowed_address; /* a name can have several */
    bool has_refused_address;
} Exchange;

/* Here the name is resolved, so neither its spelling nor a later answer of DNS matters. */
static curl_socket_t open_socket(void *context, curlsocktype purpose G_GNUC_UNUSED,
                                 struct curl_sockaddr *address) {
    Exchange *exchange = context;
    if (!access_may_reach(exchange->options, exchange->tenant, address_of_socket(&address->addr))) {
        exchange->has_refused_address = true;
        return CURL_SOCKET_BAD;
    }
    exchange->has_allowed_address = true;
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

static size_t keep_answer(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *context) {
    Exchange *exchange = context;
    exchange->is_cut = exchange->answer->len + count > ANSWER_BYTES_MAX;
    if (exchange->is_cut) {
        return 0;
    }
    g_string_append_len(exchange->answer, bytes, (gssize)count);
    return count;
}

static const char *sign(Arena *arena, const char *secret, const Parcel *parcel, int64_t seconds) {
    gsize key_length = 0;
    g_autofree guchar *key = g_base64_decode(secret + strlen(SECRET_PREFIX), &key_length);
    const char *content = arena_printf(arena, "%s.%ld.%s", parcel->id, seconds, parcel->body);
    unsigned char digest[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key, key_length);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)content, strlen(content));
    crypto_auth_hmacsha256_final(&state, digest);
    return arena_own(arena, g_base64_encode(digest, sizeof digest), g_free);
}

static struct curl_slist *make_headers(Arena *arena, const Endpoint *endpoint,
                                       const Parcel *parcel) {
    int64_t seconds = clock_now_ms() / SECOND_MS;
    const char *const lines[] = {
        "Content-Type: application/json",
        "Expect:",
        arena_printf(arena, "Idempotency-Key: %s", parcel->id),
        arena_printf(arena, "webhook-id: %s", parcel->id),
        arena_printf(arena, "webhook-timestamp: %ld", seconds),
        arena_printf(arena, "webhook-signature: v1,%s",
                     sign(arena, endpoint->secret, parcel, seconds)),
    };
    struct curl_slist *headers = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        headers = curl_slist_append(headers, lines[i]);
    }
    if (parcel->amends) {
        headers =
            curl_slist_append(headers, arena_printf(arena, AMENDS_HEADER ": %s", parcel->amends));
    }
    JSON_EACH (header, endpoint->headers) {
        headers = curl_slist_append(
            headers, arena_printf(arena, "%s: %s", header->string, json_string(header)));
    }
    return arena_own(arena, headers, (GDestroyNotify)curl_slist_free_all);
}

static void prepare(Transfer *transfer) {
    Arena *arena = transfer->arena;
    CURL *handle = transfer->handle;
    Exchange *exchange = transfer->state = ARENA_NEW(arena, Exchange);
    *exchange = (Exchange){&transfer->outlet->server->options, transfer->tenant,
                           .answer = arena_string_buffer(arena)};
    curl_easy_setopt(handle, CURLOPT_URL, transfer->endpoint->url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, exchange);
    if (access_confines(transfer->tenant)) {
        /* Where a proxy from the environment would connect to cannot be checked. */
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    }
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Backflow/" BACKFLOW_VERSION);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER,
                     make_headers(arena, transfer->endpoint, transfer->parcel));
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, transfer->parcel->body);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, keep_answer);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, exchange);
}

static void finish(const Transfer *transfer, CURLcode code, long status) {
    const Exchange *exchange = transfer->state;
    Parcel *parcel = transfer->parcel;
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(transfer->handle, CURLINFO_RETRY_AFTER, &retry_after_s);
    if (code != CURLE_OK && exchange->has_refused_address && !exchange->has_allowed_address) {
        /* It goes out once the URL is corrected or the address is listed. */
        parcel->fate = PARCEL_DELAYED;
        error_raise(&parcel->failure, &ADDRESS_NOT_ALLOWED, NULL);
    } else if (code != CURLE_OK && !exchange->is_cut) {
        parcel_fail(parcel, PARCEL_DELAYED, curl_easy_strerror(code));
    } else if (status / 100 == 2) {
        parcel->fate = PARCEL_ACCEPTED;
        parcel->answer = exchange->is_cut ? NULL : exchange->answer->str;
        parcel->answer_length = exchange->answer->len;
    } else {
        bool may_pass = status == 408 || status == 429 || status >= 500;
        parcel->retry_after_ms = CLAMP(retry_after_s, 0, HOUR_MS / SECOND_MS) * SECOND_MS;
        parcel_fail(
            parcel, may_pass ? PARCEL_DELAYED : PARCEL_REFUSED,
            arena_printf(parcel->failure.arena, "HTTP %ld %.200s", status, exchange->answer->str));
    }
}

const Channel WEBHOOK_CHANNEL = {.prepare = prepare, .finish = finish};
