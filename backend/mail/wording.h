/* What a notice says, in its recipient's language. */
#pragma once

#include "backend/mail/mail.h"

/* All but `type`, `instance` and `link` may be NULL. */
typedef struct NoticeFacts {
    const char *type;
    const Json *instance;  /* as events have it */
    const char *initiator; /* names, not ids */
    const char *actor;
    const char *comment;
    const Task *task;
    const char *link;
} NoticeFacts;

const char *notice_subject(Arena *arena, const NoticeFacts *facts, Language language);
const char *notice_text(Arena *arena, const NoticeFacts *facts, Language language);
