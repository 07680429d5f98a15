/* One line on standard error for each event, as text or as JSON. Values are escaped, so they may
 * be users' text. Never pass a secret.
 *
 *     log_event(LOG_WARNING, "timer_failed", PARAMS("instance", id)); */
#pragma once

#include "engine/base/base.h"

typedef enum LogLevel {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

/* Call before any thread starts. */
void log_configure(LogLevel lowest, bool as_json);
LogLevel log_level_from_name(const char *name);
bool log_wants(LogLevel level);
/* Every line from this thread carries `id`, which is borrowed, until it is set to NULL. */
void log_set_request_id(const char *id);

/* `fields` may be NULL. Those whose value is NULL are left out. */
void log_event(LogLevel level, const char *event, const char *const *fields);
/* The same, with the error's code and English message. */
void log_failure(LogLevel level, const char *event, const Error *error, const char *const *fields);
