/* What a notice says, in its recipient's language. */
#pragma once

#include "engine/state/world.h"

/* All but `type`, `instance` and `link` may be NULL. */
typedef struct NoticeFacts {
    const char *type;
    const Json *instance;  /* as events have it */
    const char *initiator; /* names, not ids */
    const char *actor;
    const char *comment;
    const Json *failed_vote;    /* as the operation records it; it replaces `actor` and `comment` */
    const Directory *directory; /* for the names of its voters */
    const Task *task;
    const char *link;
} NoticeFacts;

/* That a vote failed, and a line for each vote against. */
const char *failed_vote_text(Arena *arena, const Json *vote, const Directory *directory,
                             Language language);
const char *notice_subject(Arena *arena, const NoticeFacts *facts, Language language);
const char *notice_text(Arena *arena, const NoticeFacts *facts, Language language);
