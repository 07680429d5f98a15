/* What has happened to an instance, as the caller may see it. */
#pragma once

#include "backend/features/requests/access.h"

/* The Reader for GET /instances/{id}/audit. */
bool history_reply_audit(const Reading *reading, Error *error);
/* A page whose cursor is a number. */
bool history_page(const Request *request, Page *page, int64_t *after, Error *error);

/* At most `limit` Operations after `seq`, oldest first. */
bool history_operations(const Reading *reading, int64_t seq, int limit, List *operations,
                        Error *error);
/* The Operations after `seq` that changed a variable. */
bool history_edits(const Reading *reading, int64_t seq, List *edits, Error *error);
