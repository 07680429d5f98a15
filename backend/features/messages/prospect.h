/* Tells a message that is early from one that is late, when nothing waits for it now. */
#pragma once

#include "backend/features/messages/message.h"

typedef struct Prospect {
    bool is_awaited_later; /* a running instance with its key can still get to a wait for it */
    bool was_for_somebody; /* an instance with its key has waited, or had such a step */
    List starters;         /* the keys of the processes that it would start */
} Prospect;

/* Whether a running instance waits there for the message of that name. */
bool node_receives(const Node *node, const char *name);

bool prospect_find(Server *server, const Message *message, Prospect *prospect, Error *error);
/* Adds the statement that finds the keys of the processes which start on it. */
size_t prospect_add_starter_lookup(Sql *sql, const Message *message);
