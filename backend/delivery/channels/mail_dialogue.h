/* What a mail server said, and at which point. curl itself keeps only the last reply's number. */
#pragma once

#include <curl/curl.h>

#include "engine/base/base.h"

typedef struct MailDialogue MailDialogue;

MailDialogue *mail_dialogue_follow(Arena *arena, CURL *handle);
/* The server's last reply on one line, or NULL if that was no refusal. */
const char *mail_dialogue_refusal(const MailDialogue *dialogue);
/* Whether it refuses this letter for good, and not the account, the sender or any more mail. */
bool mail_dialogue_refuses_letter(const MailDialogue *dialogue);
