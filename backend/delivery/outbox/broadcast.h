/* A notice for so many people that its command must not write a row for each. The command stores it
 * once, and a background thread then puts it in the outbox for each of them, exactly once. */
#pragma once

#include "backend/delivery/outbox/outbox.h"

typedef struct Broadcast {
    const char *type;
    List users;
    List groups;
    List left_out;
    const Json *letter;
} Broadcast;

void broadcast_add(Sql *writes, const char *tenant, const Broadcast *broadcast);

/* A letter is a notice's content with no `recipient`, whose `subject` and `text` are still in each
 * language, as json_put_text writes them. */

/* The rows of those of `users` who get notices. */
Sql *letter_readers(Arena *arena, const char *tenant, List users);
void letter_post(Server *server, const Posting *posting, const char *type, const Json *letter,
                 const Row *reader);
