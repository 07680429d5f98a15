/* One plain-text e-mail. Whatever people have typed is encoded, so it cannot become a header. */
#pragma once

#include "engine/base/base.h"

typedef struct Letter {
    const char *id;
    const char *sender_name;
    const char *sender;
    const char *recipient_name;
    const char *recipient;
    const char *subject;
    const char *text;
} Letter;

/* name@host, with nothing that has a meaning in SMTP or in a header. */
bool mail_address_is_plain(const char *address);
/* Both addresses must be plain. */
const char *letter_compose(Arena *arena, const Letter *letter);
