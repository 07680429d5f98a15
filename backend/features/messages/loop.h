/* Stops processes that set each other off without end.
 *
 * A thrown message or signal knows the names that led straight to it. One whose own name is among
 * them begins a loop, which is known by the first message of that name. All that follows from it
 * belongs to that loop and is counted. Work that is only wide repeats no name, and costs no row. */
#pragma once

#include "backend/features/messages/message.h"

/* `cause` is what made the command throw it, or NULL. */
void loop_trace(Arena *arena, Message *thrown, const Message *cause);
/* Counts it, in the transaction that stores it. */
void loop_add_count(Arena *arena, SqlRows *rows, const Message *thrown);
/* Fails with message_loop past a limit, or as the database does. */
bool loop_check(Server *server, const Message *message, Error *error);
bool loop_tidy(Server *server, Arena *arena, Error *error);
