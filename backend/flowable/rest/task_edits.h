/* From the members of a Flowable task to the edits of COMMAND_EDIT_TASK. */
#pragma once

#include "backend/flowable/rest/operation.h"

/* An absent member leaves its field as it is, and null clears it. NULL on failure. */
Json *task_edits_read(const Json *body, Error *error);
/* A copy of them, with what the task's present state calls for. */
Json *task_edits_for(Arena *arena, const Task *task, const Json *wanted);
/* The part of the edits that only Flowable's clients see, made if need be. */
Json *task_edits_extras(Arena *arena, Json *edits);
