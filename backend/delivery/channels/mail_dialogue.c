#include "backend/delivery/channels/mail_dialogue.h"

#include <string.h>

enum {
    REPLY_BYTES_MAX = 1000,
    /* Such as "550-" or "550 ". */
    CODE_BYTES = 4,
};

/* RFC 3463's codes for a recipient's address or mailbox, and for a letter's size or content. */
#define ENHANCED_CODE "^5\\d\\d 5\\.\\d+\\.\\d+"
#define ENHANCED_CODE_OF_LETTER "^5\\d\\d 5\\.(1\\.([0-46]|10)|2\\.[1-3]|3\\.4|6\\.\\d+)\\b"
/* A server without those has only words to tell us from the recipient. */
#define WORDS_OF_ACCOUNT "relay|auth|sender|quota|limit|too many|blocked"

typedef enum Stage {
    STAGE_OPENING,
    STAGE_RECIPIENT,
    STAGE_CONTENT,
    STAGE_OVER,
} Stage;

struct MailDialogue {
    Stage stage;
    Stage stage_of_reply;
    GString *reply;
    bool is_continued;
};

static bool begins_with(const char *bytes, size_t length, const char *start) {
    return length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static void note_command(MailDialogue *dialogue, const char *line, size_t length) {
    if (begins_with(line, length, "RCPT TO:")) {
        dialogue->stage = STAGE_RECIPIENT;
    } else if (begins_with(line, length, "DATA\r")) {
        dialogue->stage = STAGE_CONTENT;
    } else if (begins_with(line, length, "QUIT\r")) {
        dialogue->stage = STAGE_OVER;
    }
}

static void note_reply(MailDialogue *dialogue, const char *line, size_t length) {
    GString *reply = dialogue->reply;
    if (dialogue->stage == STAGE_OVER || length < CODE_BYTES) {
        return;
    }
    if (!dialogue->is_continued) {
        g_string_append_len(g_string_truncate(reply, 0), line, CODE_BYTES - 1);
    }
    g_autofree char *text = g_utf8_make_valid(line + CODE_BYTES, (gssize)length - CODE_BYTES);
    if (reply->len < REPLY_BYTES_MAX) {
        g_string_append_printf(reply, " %s", g_strstrip(text));
    }
    dialogue->is_continued = line[CODE_BYTES - 1] == '-';
    dialogue->stage_of_reply = dialogue->stage;
}

static int overhear(CURL *handle G_GNUC_UNUSED, curl_infotype type, char *bytes, size_t length,
                    void *dialogue) {
    if (type == CURLINFO_HEADER_OUT) {
        note_command(dialogue, bytes, length);
    } else if (type == CURLINFO_HEADER_IN) {
        note_reply(dialogue, bytes, length);
    }
    return 0;
}

MailDialogue *mail_dialogue_follow(Arena *arena, CURL *handle) {
    MailDialogue *dialogue = ARENA_NEW(arena, MailDialogue);
    dialogue->reply = arena_string_buffer(arena);
    curl_easy_setopt(handle, CURLOPT_DEBUGFUNCTION, overhear);
    curl_easy_setopt(handle, CURLOPT_DEBUGDATA, dialogue);
    curl_easy_setopt(handle, CURLOPT_VERBOSE, 1L);
    return dialogue;
}

const char *mail_dialogue_refusal(const MailDialogue *dialogue) {
    const char *reply = dialogue->reply->str;
    return *reply == '4' || *reply == '5' ? reply : NULL;
}

static bool says(const MailDialogue *dialogue, const char *pattern) {
    return g_regex_match_simple(pattern, dialogue->reply->str, G_REGEX_CASELESS, 0);
}

bool mail_dialogue_refuses_letter(const MailDialogue *dialogue) {
    if (dialogue->stage_of_reply == STAGE_OPENING) {
        return false;
    }
    if (says(dialogue, ENHANCED_CODE)) {
        return says(dialogue, ENHANCED_CODE_OF_LETTER);
    }
    return dialogue->stage_of_reply == STAGE_RECIPIENT
               ? says(dialogue, "^55[0-3] ") && !says(dialogue, WORDS_OF_ACCOUNT)
               : says(dialogue, "^552 ");
}
