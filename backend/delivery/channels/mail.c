#include "backend/delivery/channels/mail.h"

#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/delivery/channels/mail_dialogue.h"

enum {
    /* Both keep an encoded line within 76 characters. */
    WORD_BYTES_MAX = 39,
    BODY_LINE_BYTES = 57,
};

/* Mail servers allow a client few connections. */
static const Endpoint MAIL = {MAIL_ENDPOINT, .timeout_ms = 30 * 1000, .address = "email",
                              .width = 4};

Language mail_default_language(const Server *server) {
    LIST_EACH (const Outlet, outlet, outlets_of(server)) {
        if (outlet->channel->for_notices == &MAIL) {
            return language_from_tag(section_value(outlet->settings, "language", NULL));
        }
    }
    return LANGUAGE_ENGLISH;
}

/* name@host, with nothing that has a meaning in SMTP or in a header. */
static bool address_is_plain(const char *address) {
    const char *at_sign = strchr(address, '@');
    return at_sign && at_sign > address && at_sign[1] && !strchr(at_sign + 1, '@') &&
           !address[strspn(address, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "@.-_+'=#&")];
}

static void append_base64(GString *out, const char *bytes, size_t length) {
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    g_string_append(out, encoded);
}

/* As RFC 2047's encoded words, each of whole characters. */
static void append_header_text(GString *out, const char *text) {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n\t", ' ');
    for (const char *start = line; *start;) {
        const char *end = start;
        while (*end && g_utf8_next_char(end) - start <= WORD_BYTES_MAX) {
            end = g_utf8_next_char(end);
        }
        g_string_append(out, start == line ? "=?UTF-8?B?" : "\r\n =?UTF-8?B?");
        append_base64(out, start, end - start);
        g_string_append(out, "?=");
        start = end;
    }
}

static void append_mailbox(GString *out, const char *header, const char *name,
                           const char *address) {
    g_string_append_printf(out, "%s: ", header);
    append_header_text(out, name);
    g_string_append_printf(out, " <%s>\r\n", address);
}

static void append_body(GString *out, const char *text) {
    g_autoptr(GString) body = g_string_new(text);
    g_string_replace(body, "\r", "", 0);
    g_string_replace(body, "\n", "\r\n", 0);
    for (size_t start = 0; start < body->len; start += BODY_LINE_BYTES) {
        append_base64(out, body->str + start, MIN(body->len - start, BODY_LINE_BYTES));
        g_string_append(out, "\r\n");
    }
}

/* One plain-text e-mail, between plain addresses. Whatever people have typed is encoded, so it
 * cannot become a header. */
static const char *compose(Arena *arena, const Section *settings, const char *id,
                           const Json *notice) {
    const char *sender = section_value(settings, "from", NULL);
    const Json *recipient = json_get(notice, "recipient");
    GString *out = arena_string_buffer(arena);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    /* Not %b, which follows the locale. */
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    g_autofree char *year_and_time = g_date_time_format(now, "%Y %H:%M:%S");
    g_string_append_printf(out, "Date: %d %.3s %s +0000\r\n", g_date_time_get_day_of_month(now),
                           &months[3 * (g_date_time_get_month(now) - 1)], year_and_time);
    append_mailbox(out, "From", section_value(settings, "name", "Backflow"), sender);
    append_mailbox(out, "To", json_get_string(recipient, "name"),
                   json_get_string(recipient, "email"));
    g_string_append(out, "Subject: ");
    append_header_text(out, json_get_string(notice, "subject"));
    g_string_append_printf(out,
                           "\r\nMessage-ID: <%s%s>\r\n"
                           "Auto-Submitted: auto-generated\r\n"
                           "MIME-Version: 1.0\r\n"
                           "Content-Type: text/plain; charset=UTF-8\r\n"
                           "Content-Transfer-Encoding: base64\r\n\r\n",
                           id, strchr(sender, '@'));
    append_body(out, json_get_string(notice, "text"));
    return out->str;
}

static size_t read_letter(char *buffer, size_t size, size_t count, void *context) {
    const char **rest = context;
    size_t length = strnlen(*rest, size * count);
    memcpy(buffer, *rest, length);
    *rest += length;
    return length;
}

/* The parcel's body is a notice with a `recipient`, a `subject` and a `text`. */
static void prepare(Transfer *transfer) {
    const Section *settings = transfer->outlet->settings;
    Arena *arena = transfer->arena;
    CURL *handle = transfer->handle;
    Parcel *parcel = transfer->parcel;
    const Json *notice = json_parse_stored(arena, parcel->body);
    const char *recipient = json_get_string(json_get(notice, "recipient"), "email");
    if (!address_is_plain(recipient)) {
        /* With no URL, the transfer ends at once. */
        parcel_fail(parcel, PARCEL_REFUSED,
                    arena_printf(arena, "“%s” is not an e-mail address", recipient));
        return;
    }
    const char **rest = ARENA_NEW(arena, const char *);
    *rest = compose(arena, settings, parcel->id, notice);
    bool needs_tls = !string_equals(section_value(settings, "tls", NULL), "off");
    curl_easy_setopt(handle, CURLOPT_URL, section_value(settings, "url", NULL));
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(handle, CURLOPT_USE_SSL, (long)(needs_tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    curl_easy_setopt(handle, CURLOPT_USERNAME, section_value(settings, "user", NULL));
    curl_easy_setopt(handle, CURLOPT_PASSWORD, section_value(settings, "password", NULL));
    if (section_value(settings, "ca-file", NULL)) {
        curl_easy_setopt(handle, CURLOPT_CAINFO, section_value(settings, "ca-file", NULL));
    }
    curl_easy_setopt(handle, CURLOPT_MAIL_FROM, section_value(settings, "from", NULL));
    curl_easy_setopt(
        handle, CURLOPT_MAIL_RCPT,
        arena_own(arena, curl_slist_append(NULL, recipient), (GDestroyNotify)curl_slist_free_all));
    transfer->state = mail_dialogue_follow(arena, handle);
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_READFUNCTION, read_letter);
    curl_easy_setopt(handle, CURLOPT_READDATA, rest);
}

static void finish(const Transfer *transfer, CURLcode code, long status G_GNUC_UNUSED) {
    Parcel *parcel = transfer->parcel;
    if (parcel->fate != PARCEL_UNSENT) {
        return;
    }
    if (code == CURLE_OK) {
        parcel->fate = PARCEL_ACCEPTED;
        return;
    }
    const char *refusal = mail_dialogue_refusal(transfer->state);
    parcel_fail(
        parcel, mail_dialogue_refuses_letter(transfer->state) ? PARCEL_REFUSED : PARCEL_DELAYED,
        refusal ? arena_printf(transfer->arena, "SMTP %s", refusal) : curl_easy_strerror(code));
}

static bool check(const Section *settings, Error *error) {
    const char *url = section_value(settings, "url", "");
    if (!g_str_has_prefix(url, "smtp://") && !g_str_has_prefix(url, "smtps://")) {
        return section_refuse(
            settings, "url",
            (Text){"must begin with smtp:// or smtps://", "必须以 smtp:// 或 smtps:// 开头"},
            error);
    }
    if (!address_is_plain(section_value(settings, "from", ""))) {
        return section_refuse(settings, "from",
                              (Text){"must be an address such as approvals@example.com",
                                     "必须是 approvals@example.com 这样的地址"},
                              error);
    }
    return g_strv_contains(PARAMS("required", "off"), section_value(settings, "tls", "required")) ||
           section_refuse(settings, "tls",
                          (Text){"must be required or off", "必须是 required 或 off"}, error);
}

const Channel MAIL_CHANNEL = {
    .kind = "mail",
    .keys = PARAMS("url", "from", "name", "user", "password", "tls", "ca-file", "language"),
    .check = check,
    .for_notices = &MAIL,
    .prepare = prepare,
    .finish = finish,
};
