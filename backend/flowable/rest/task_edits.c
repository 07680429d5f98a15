#include "backend/flowable/rest/task_edits.h"

Json *task_edits_extras(Arena *arena, Json *edits) {
    Json *extras = json_get(edits, "extras");
    return extras ? extras : json_put(arena, edits, "extras", json_new_object(arena));
}

Json *task_edits_read(Arena *arena, const Json *body) {
    Json *edits = json_new_object(arena);
    for (const char *const *name =
             PARAMS("name", "description", "category", "formKey", "assignee", "owner");
         *name; name++) {
        if (json_get(body, *name)) {
            json_put_string(arena, edits, *name, flowable_text(body, *name));
        }
    }
    if (json_get(body, "parentTaskId")) {
        json_put_string(arena, task_edits_extras(arena, edits), "parentTaskId",
                        flowable_text(body, "parentTaskId"));
    }
    /* The engine knows only whether a task is delegated now; "resolved" and "none" are extras. */
    if (json_get(body, "delegationState")) {
        const char *state = json_get_string(body, "delegationState");
        json_put_bool(arena, edits, "delegated", string_equals(state, "pending"));
        json_put_string(arena, task_edits_extras(arena, edits), "delegation",
                        state ? "resolved" : "none");
    }
    if (json_get(body, "dueDate")) {
        json_put_integer(arena, edits, "dueAt", json_get_time(arena, body, "dueDate"));
    }
    if (json_get(body, "priority")) {
        json_put_integer(arena, edits, "priority", json_get_integer(body, "priority"));
    }
    return edits;
}

/* An owner that no delegation brought is not to look like one that was resolved. */
Json *task_edits_for(Arena *arena, const Task *task, const Json *wanted) {
    Json *edits = json_copy(arena, wanted);
    if (!task->owner && json_get_string(edits, "owner") && !json_get(edits, "delegated")) {
        json_put_string(arena, task_edits_extras(arena, edits), "delegation", "none");
    }
    return edits;
}
