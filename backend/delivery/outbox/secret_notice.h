/* A notice that holds a secret, such as a link to set a password. It goes only through the channels
 * that reach its person alone, and never to a registered endpoint. In the outbox, and so among the
 * dead letters and in backups, the secret is encrypted. */
#pragma once

#include "backend/delivery/outbox/outbox.h"

/* Where the letter is to have the secret. */
#define NOTICE_SECRET_MARK "SECRET-OF-THIS-NOTICE"

typedef struct SecretNotice {
    const char *user;
    Json *letter;       /* see broadcast.h */
    const char *secret; /* of characters that JSON does not escape */
    bool is_posted;     /* set if some channel reaches the user */
} SecretNotice;

bool secret_notices_post(Work *work, List notices, Error *error);
/* The body of a row of the outbox as it is sent. NULL if the server lacks the key. */
const char *secret_notice_reveal(const Server *server, Arena *arena, const Json *event,
                                 const char *body);
