/* Approving many tasks at once. Each task is an operation of its own, with its own outcome. */
#include <string.h>

#include "backend/features/tasks/task_outcome.h"
#include "backend/http/command_body.h"
#include "backend/http/command_route.h"
#include "backend/store/data_version.h"

enum {
    BATCH_TASKS_MAX = 1000
};

/* Should the batch be cut off and sent again, each approval that was done is known as done. */
static Idempotency key_for_task(const Request *request, const char *task) {
    Idempotency whole = request->idempotency;
    return whole.id ? idempotency_of(request->arena, request->caller.tenant, whole.id, task,
                                     whole.request)
                    : whole;
}

/* A version under a mistyped id would check nothing. */
static bool read_versions(const Json *body, List ids, const Json **versions, Error *error) {
    if (!field_object(body, "dataVersions", OPTIONAL, versions, error)) {
        return false;
    }
    JSON_EACH (version, *versions) {
        if (!strings_contain(ids, version->string) || !json_string(version) ||
            strlen(json_string(version)) > DATA_VERSION_LENGTH_MAX) {
            return field_refuse("dataVersions",
                                (Text){"an object with a dataVersion for ids in `tasks`",
                                       "以 tasks 中的编号为键、dataVersion 为值的对象"},
                                error);
        }
    }
    return true;
}

static bool approve_many(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Json *body = request_json(request, error);
    List ids = {0};
    const char *comment = NULL;
    if (!body || !fields_only(body, PARAMS("tasks", "dataVersions", "comment"), error) ||
        !field_texts(body, "tasks", REQUIRED, RECORD_ID_MAX, &ids, error) ||
        !field_text(body, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &comment, error)) {
        return false;
    }
    if (ids.count > BATCH_TASKS_MAX) {
        return field_refuse("tasks", (Text){"at most 1,000 ids", "最多 1000 个编号"}, error);
    }
    const Json *versions = NULL;
    if (!read_versions(body, ids, &versions, error)) {
        return false;
    }
    ids = strings_without(arena, ids, (List){0});
    List approvals = {0};
    List outcomes = {0};
    LIST_EACH (const char, id, ids) {
        Error *unknown = ARENA_NEW(arena, Error);
        unknown->arena = arena;
        Operation *approval = operation_on_task(request, id, COMMAND_APPROVE, unknown);
        list_append(arena, &outcomes, approval ? &approval->error : unknown);
        if (approval) {
            approval->command.comment = string_is_empty(comment) ? NULL : comment;
            approval->command.approve.is_batch = true;
            data_version_demand(arena, &approval->command, json_get_string(versions, id));
            approval->idempotency = key_for_task(request, id);
            list_append(arena, &approvals, approval);
        }
    }
    store_run_all(request->server, approvals);
    Json *answer = json_new_object(arena);
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    for (size_t i = 0; i < outcomes.count; i++) {
        const Error *outcome = outcomes.items[i];
        /* A result would be kept with the key, and the task could then never be tried again. */
        if (outcome->type && outcome->type->kind == ERROR_UNAVAILABLE && request->idempotency.id) {
            error_copy(error, outcome);
            return false;
        }
        json_append(arena, items, task_outcome_show(request, ids.items[i], outcome));
    }
    return reply_json(request, 200, answer);
}

static const Route ROUTES[] = {
    {"POST", "/tasks/approve", ACCESS_SIGNED_IN, approve_many,
     .summary = "Approve several tasks, with a result for each",
     .body = "{tasks: [string], dataVersions?: map(string), comment?}",
     .reply = "{items: [TaskOutcome]}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"TaskOutcome", "{id, error?: {code, message, hint?, params: object}}"},
    {0},
};

const RouteTable batch_routes = {
    .prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES, .shapes = SHAPES};
