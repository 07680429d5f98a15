/* A request's rounds, with the opinions given in each. */
#pragma once

#include "backend/features/requests/access.h"

/* The Reader for GET /instances/{id}/rounds. */
bool history_reply_rounds(const Reading *reading, Error *error);
