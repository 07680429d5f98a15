/* Takes out of the API's views, in place, what a Sight does not show. Stored views and audit
 * records pass through the same functions as fresh ones. */
#pragma once

#include "engine/sight/sight.h"

/* An Instance, whose process the Sight shows. */
void redact_instance(Sight *sight, Json *instance);
/* A Task. A name that was made from a hidden value gets "…" for each expression in it. */
void redact_task(Sight *sight, Json *task);
/* An array of them, which loses those of processes that are not shown. */
void redact_tasks(Sight *sight, Json *tasks);
/* An Operation of the audit trail. False if nothing of it may be shown. */
bool redact_operation(Sight *sight, Json *operation);

/* The process in which an Operation was done. */
Number operation_process(Arena *arena, const Json *operation);
/* A copy of the task, with only what may be shown in its name and due time. */
Task *task_as_seen(Arena *arena, Sight *sight, const Task *task);
const char *task_name_as_seen(Sight *sight, Number process, const char *activity_id,
                              const char *name);
const char *business_key_as_seen(Sight *sight, Number process, const char *business_key);
const char *title_as_seen(Sight *sight, Number process, const char *title);
/* Takes the hidden columns out of a VariableChange. False if nothing else has changed. */
bool redact_change(Arena *arena, List hidden, Json *change);
