/* The handlers that other route tables share. */
#pragma once

#include "backend/features/messages/message.h"
#include "backend/http/request.h"

/* POST /process-messages */
bool send_message(Request *request, Error *error);
/* Correlates the message, and answers as that route does. */
bool reply_to_message(Request *request, const Message *message, Error *error);
