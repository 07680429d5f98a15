#include "backend/delivery/channels/mail.h"

#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/delivery/channels/letter.h"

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
    const Json *recipient = json_get(notice, "recipient");
    Letter letter = {.id = parcel->id,
                     .sender_name = section_value(settings, "name", "Backflow"),
                     .sender = section_value(settings, "from", NULL),
                     .recipient_name = json_get_string(recipient, "name"),
                     .recipient = json_get_string(recipient, "email"),
                     .subject = json_get_string(notice, "subject"),
                     .text = json_get_string(notice, "text")};
    if (!mail_address_is_plain(letter.recipient)) {
        /* With no URL, the transfer ends at once. */
        parcel_fail(parcel, PARCEL_REFUSED,
                    arena_printf(arena, "“%s” is not an e-mail address", letter.recipient));
        return;
    }
    const char **rest = ARENA_NEW(arena, const char *);
    *rest = letter_compose(arena, &letter);
    bool needs_tls = !string_equals(section_value(settings, "tls", NULL), "off");
    curl_easy_setopt(handle, CURLOPT_URL, section_value(settings, "url", NULL));
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(handle, CURLOPT_USE_SSL, (long)(needs_tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    curl_easy_setopt(handle, CURLOPT_USERNAME, section_value(settings, "user", NULL));
    curl_easy_setopt(handle, CURLOPT_PASSWORD, section_value(settings, "password", NULL));
    if (section_value(settings, "ca-file", NULL)) {
        curl_easy_setopt(handle, CURLOPT_CAINFO, section_value(settings, "ca-file", NULL));
    }
    curl_easy_setopt(handle, CURLOPT_MAIL_FROM, letter.sender);
    curl_easy_setopt(handle, CURLOPT_MAIL_RCPT,
                     arena_own(arena, curl_slist_append(NULL, letter.recipient),
                               (GDestroyNotify)curl_slist_free_all));
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_READFUNCTION, read_letter);
    curl_easy_setopt(handle, CURLOPT_READDATA, rest);
}

static void finish(const Transfer *transfer, CURLcode code, long reply) {
    Parcel *parcel = transfer->parcel;
    if (parcel->fate != PARCEL_UNSENT) {
        return;
    }
    if (code == CURLE_OK) {
        parcel->fate = PARCEL_ACCEPTED;
        return;
    }
    /* From 550 on, a reply is about this letter. Lower ones, such as 535, are about our settings.
     */
    parcel_fail(parcel, reply >= 550 ? PARCEL_REFUSED : PARCEL_DELAYED,
                reply >= 400 ? arena_printf(parcel->failure.arena, "SMTP %ld", reply)
                             : curl_easy_strerror(code));
}

static bool check(const Section *settings, Error *error) {
    const char *url = section_value(settings, "url", "");
    if (!g_str_has_prefix(url, "smtp://") && !g_str_has_prefix(url, "smtps://")) {
        return section_refuse(
            settings, "url",
            (Text){"must begin with smtp:// or smtps://", "必须以 smtp:// 或 smtps:// 开头"},
            error);
    }
    if (!mail_address_is_plain(section_value(settings, "from", ""))) {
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
