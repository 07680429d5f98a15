#include "backend/flowable/rest/task_edits.h"

Json *task_edits_extras(Arena *arena, Json *edits) {
    Json *extras = json_get(edits, "extras");
    return extras ? extras : json_put(arena, edits, "extras", json_new_object(arena));
}

static bool copy_text(const Json *body, const char *name, size_t length_max, Json *edits,
                      Error *error) {
    const char *text = NULL;
    if (!field_text(body, name, OPTIONAL, length_max, &text, error)) {
        return false;
    }
    if (json_get(body, name)) {
        json_put_string(error->arena, edits, name, string_is_empty(text) ? NULL : text);
    }
    return true;
}

/* The engine knows only whether a task is delegated now; "resolved" and "none" are extras. */
static bool read_delegation(const Json *body, Json *edits, Error *error) {
    static const char *const states[] = {"pending", "resolved", NULL};
    Arena *arena = error->arena;
    int state = -1;
    if (!field_choice(body, "delegationState", OPTIONAL, states, &state, error)) {
        return false;
    }
    if (json_get(body, "delegationState")) {
        json_put_bool(arena, edits, "delegated", state == 0);
        json_put_string(arena, task_edits_extras(arena, edits), "delegation",
                        state < 0 ? "none" : "resolved");
    }
    return true;
}

Json *task_edits_read(const Json *body, Error *error) {
    Arena *arena = error->arena;
    Json *edits = json_new_object(arena);
    int64_t due_at_ms = 0;
    int64_t priority = 0;
    if (!copy_text(body, "name", FLOWABLE_TEXT_MAX, edits, error) ||
        !copy_text(body, "description", FLOWABLE_LONG_TEXT_MAX, edits, error) ||
        !copy_text(body, "category", FLOWABLE_TEXT_MAX, edits, error) ||
        !copy_text(body, "formKey", FLOWABLE_TEXT_MAX, edits, error) ||
        !copy_text(body, "assignee", IDENTITY_ID_MAX, edits, error) ||
        !copy_text(body, "owner", IDENTITY_ID_MAX, edits, error) ||
        (json_get(body, "parentTaskId") && !copy_text(body, "parentTaskId", FLOWABLE_TEXT_MAX,
                                                      task_edits_extras(arena, edits), error)) ||
        !field_time(body, "dueDate", OPTIONAL, &due_at_ms, error) ||
        !field_integer(body, "priority", OPTIONAL, INT32_MIN, INT32_MAX, &priority, error) ||
        !read_delegation(body, edits, error)) {
        return NULL;
    }
    if (json_get(body, "dueDate")) {
        json_put_integer(arena, edits, "dueAt", due_at_ms);
    }
    if (json_get(body, "priority")) {
        json_put_integer(arena, edits, "priority", priority);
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
