/* Finds the wait of the usual message. Those that arrive together share one statement, and a lone
 * one waits for no others. */
#pragma once

#include "backend/features/messages/message.h"

/* True if the message is new, exactly one wait takes it, that one is not suspended, and no mail is
 * ahead of it. False says nothing, so the caller must then look for itself. */
bool usual_wait_find(Server *server, Arena *arena, const Message *message, RecordId *wait);
