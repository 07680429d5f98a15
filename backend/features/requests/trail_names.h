/* The names that people know for what a request's trail holds as ids and codes. */
#pragma once

#include "backend/features/requests/access.h"

typedef struct TrailNames TrailNames;

/* Reads all that it needs now, since no query can run while a trail is walked. */
TrailNames *trail_names_read(const Reading *reading, const Directory *directory, Error *error);

const char *action_in_words(const TrailNames *names, const Json *operation, Language language);
/* In any version or call of the request. `process_id` is that of a called instance, or NULL. */
const char *trail_step_name(const TrailNames *names, const char *process_id, const char *id);
const char *trail_field_name(const TrailNames *names, const char *process_id, const char *variable);
/* The label of a field's option, or else the value as JSON. */
const char *trail_value_text(Arena *arena, const TrailNames *names, const char *process_id,
                             const char *variable, const Json *value);
/* Who held the task of an event, or else those to whom it was offered. Empty for nobody. */
const char *trail_holder_name(const TrailNames *names, const Json *event);
