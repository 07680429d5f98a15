#include "backend/delivery/channels/letter.h"

#include <string.h>

enum {
    /* Both keep an encoded line within 76 characters. */
    WORD_BYTES_MAX = 39,
    BODY_LINE_BYTES = 57,
};

bool mail_address_is_plain(const char *address) {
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

const char *letter_compose(Arena *arena, const Letter *letter) {
    GString *out = arena_string_buffer(arena);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    /* Not %b, which follows the locale. */
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    g_autofree char *year_and_time = g_date_time_format(now, "%Y %H:%M:%S");
    g_string_append_printf(out, "Date: %d %.3s %s +0000\r\n", g_date_time_get_day_of_month(now),
                           &months[3 * (g_date_time_get_month(now) - 1)], year_and_time);
    append_mailbox(out, "From", letter->sender_name, letter->sender);
    append_mailbox(out, "To", letter->recipient_name, letter->recipient);
    g_string_append(out, "Subject: ");
    append_header_text(out, letter->subject);
    g_string_append_printf(out,
                           "\r\nMessage-ID: <%s%s>\r\n"
                           "Auto-Submitted: auto-generated\r\n"
                           "MIME-Version: 1.0\r\n"
                           "Content-Type: text/plain; charset=UTF-8\r\n"
                           "Content-Transfer-Encoding: base64\r\n\r\n",
                           letter->id, strchr(letter->sender, '@'));
    append_body(out, letter->text);
    return out->str;
}
