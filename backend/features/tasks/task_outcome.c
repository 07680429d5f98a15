#include "backend/features/tasks/task_outcome.h"

Json *task_outcome_show(const Request *request, const char *id, const Error *error) {
    Arena *arena = request->arena;
    Json *item = params_to_json(arena, PARAMS("id", id));
    if (error->type) {
        json_put(arena, item, "error", error_to_json(arena, error, request->language));
    }
    return item;
}
