/* From the members of a Flowable task to the edits of COMMAND_EDIT_TASK. */
#pragma once

#include "backend/flowable/rest/operation.h"

#define TASK_EDITS_SHAPE                                                                              \
    "{name?: string(255), description?: string(4000), category?: string(255), formKey?: string(255)," \
    " assignee?: string(128), owner?: string(128), parentTaskId?: string(255), dueDate?: time,"       \
    " priority?: integer(-2147483648..2147483647), delegationState?: 'pending'|'resolved', ...}"

/* From a body of that shape. An absent member leaves its field as it is, and null clears it. */
Json *task_edits_read(Arena *arena, const Json *body);
/* A copy of them, with what the task's present state calls for. */
Json *task_edits_for(Arena *arena, const Task *task, const Json *wanted);
/* The part of the edits that only Flowable's clients see, made if need be. */
Json *task_edits_extras(Arena *arena, Json *edits);
