/* The append-only record of changes to users, roles, models, endpoints and other settings. What
 * happens to an instance is in that instance's own trail. */
#pragma once

#include "backend/platform/server/work.h"

/* Part of the work's transaction. `action` is like "user.saved", and `subject` is the id of what
 * changed. `details` may be NULL, and must hold no secret. */
bool audit_log_add(Work *work, const char *action, const char *subject, const Json *details,
                   Error *error);

/* For many changes at once: add them to a list, which begins as {0}, and write that. */
void audit_log_gather(Arena *arena, List *changes, const char *action, const char *subject,
                      const Json *details);
bool audit_log_write(Work *work, List changes, Error *error);
