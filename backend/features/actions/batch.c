/* Approving many tasks at once. */
#include "backend/features/actions/input.h"
#include "backend/features/actions/operations.h"
#include "backend/store/data_version.h"

/* Should the batch be cut off and sent again, each approval that was done is known as done. */
static Idempotency key_for_task(const Work *work, const char *task) {
    Idempotency whole = work->idempotency;
    return whole.id
               ? idempotency_of(work->arena, work->caller.tenant, whole.id, task, whole.request)
               : whole;
}

/* A version under a mistyped id would check nothing. */
static bool check_versions(const Json *versions, List ids, Error *error) {
    JSON_EACH (version, versions) {
        if (!strings_contain(ids, version->string)) {
            return field_refuse("dataVersions",
                                (Text){"an object with a dataVersion for ids in `tasks`",
                                       "以 tasks 中的编号为键、dataVersion 为值的对象"},
                                error);
        }
    }
    return true;
}

Json *tasks_approve(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    List ids = strings_without(arena, json_strings(arena, json_get(input, "tasks")), (List){0});
    const Json *versions = json_get(input, "dataVersions");
    if (!check_versions(versions, ids, error)) {
        return NULL;
    }
    List approvals = {0};
    List outcomes = {0};
    LIST_EACH (const char, id, ids) {
        Error *unknown = ARENA_NEW(arena, Error);
        unknown->arena = arena;
        Operation *approval = operation_on_task(work, id, COMMAND_APPROVE, unknown);
        list_append(arena, &outcomes, approval ? &approval->error : unknown);
        if (approval) {
            command_read(arena, input, &approval->command);
            approval->command.approve.is_batch = true;
            data_version_demand(arena, &approval->command, json_get_string(versions, id));
            approval->idempotency = key_for_task(work, id);
            list_append(arena, &approvals, approval);
        }
    }
    store_run_all(work->server, approvals);
    Json *answer = json_new_object(arena);
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    for (size_t i = 0; i < outcomes.count; i++) {
        const Error *outcome = outcomes.items[i];
        /* A result would be kept with the key, and the task could then never be tried again. */
        if (outcome->type && outcome->type->kind == ERROR_UNAVAILABLE && work->idempotency.id) {
            error_copy(error, outcome);
            return NULL;
        }
        Json *item = params_to_json(arena, PARAMS("id", ids.items[i]));
        json_append(arena, items, outcome_show(work, item, outcome));
    }
    return answer;
}
