/* runtime/tasks. */
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/stand_alone_task.h"
#include "backend/flowable/rest/task_edits.h"
#include "backend/store/repository/catalog.h"

static const ErrorType PART_OF_PROCESS = {
    "task_of_process",
    ERROR_FORBIDDEN,
    {"Cannot delete a task that is part of a process instance.", "不能删除属于流程实例的任务。"},
    {"Complete it, or delete its instance.", "请完成该任务，或删除其流程实例。"}};

static bool read_assignee(const Json *body, Presence presence, Command *command, Error *error) {
    const char *user = NULL;
    if (!field_text(body, "assignee", presence, IDENTITY_ID_MAX, &user, error)) {
        return false;
    }
    command->people = string_is_empty(user) ? (List){0} : list_of_one(error->arena, user);
    return true;
}

/* With no assignee it releases the task. Its holder may claim it again. */
static bool claim(Request *request, const Json *body, Operation *operation, Error *error) {
    Command *command = &operation->command;
    if (!read_assignee(body, OPTIONAL, command, error)) {
        return false;
    }
    command->kind = command->people.count ? COMMAND_CLAIM : COMMAND_RELEASE;
    Error refusal = {.arena = request->arena};
    if (command_run_once(request, operation, &refusal) ||
        (error_is(&refusal, "task_claimed") &&
         string_equals(json_get_string(refusal.params, "assignee"), list_first(command->people)))) {
        return true;
    }
    *error = refusal;
    return false;
}

/* Flowable also delegates a task that has an owner already, or no assignee, and keeps that owner.
 */
static bool choose_delegation(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                              Error *error) {
    Arena *arena = operation->arena;
    Command *command = &operation->command;
    const Task *task = flowable_open_task(operation->stored, command->task, error);
    if (!task) {
        return false;
    }
    const char *user = list_first(command->people);
    if (!task->owner && !task->extras && task->assignee && !string_equals(user, task->assignee)) {
        command->kind = COMMAND_DELEGATE;
        return true;
    }
    Json *edits = params_to_json(
        arena, PARAMS("assignee", user, "owner", task->owner ? task->owner : task->assignee));
    json_put_bool(arena, edits, "delegated", true);
    json_put_string(arena, task_edits_extras(arena, edits), "delegation", "resolved");
    command->kind = COMMAND_EDIT_TASK;
    command->edits = edits;
    return true;
}

static bool act_on_task(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *operation = body ? flowable_task_operation(request, COMMAND_RESOLVE, error) : NULL;
    if (!operation) {
        return false;
    }
    const char *action = json_get_string(body, "action");
    if (string_equals(action, "claim")) {
        return claim(request, body, operation, error) && flowable_reply_empty(request, 200);
    }
    bool is_read = true;
    if (string_equals(action, "complete")) {
        operation->command.kind = COMMAND_APPROVE;
        is_read = flowable_read_command_variables(body, true, &operation->command, error);
    } else if (string_equals(action, "delegate")) {
        operation->command.kind = COMMAND_EDIT_TASK;
        operation->prepare = choose_delegation;
        is_read = read_assignee(body, REQUIRED, &operation->command, error);
    }
    return is_read && command_run_once(request, operation, error) &&
           flowable_reply_empty(request, 200);
}

static bool prepare_edits(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                          Error *error) {
    const Task *task = flowable_open_task(operation->stored, operation->command.task, error);
    operation->command.edits =
        task ? task_edits_for(operation->arena, task, operation->context) : NULL;
    return task;
}

static bool edit(Request *request, Operation *operation, const Json *body, int status,
                 Error *error) {
    operation->context = task_edits_read(request->arena, body);
    operation->prepare = prepare_edits;
    const char *id = record_id_format(request->arena,
                                      (RecordId){operation->instance_id, operation->command.task});
    return command_run_once(request, operation, error) &&
           rest_listing_reply_one(request, &TASKS, id, status, error);
}

static bool update_task(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *operation = body ? flowable_task_operation(request, COMMAND_EDIT_TASK, error) : NULL;
    return operation && edit(request, operation, body, 200, error);
}

static bool create_task(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    RecordId task = {0};
    if (!body || !flowable_check_tenant(request->work, json_get_string(body, "tenantId"), error) ||
        !stand_alone_task_open(request, flowable_text(body, "name"), &task, error)) {
        return false;
    }
    Operation *operation = flowable_operation(request, task.instance_id, COMMAND_EDIT_TASK);
    operation->command.task = task.number;
    return edit(request, operation, body, 201, error);
}

static bool check_stands_alone(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                               Error *error) {
    const char *key = operation->stored->instance->root->definition->process->key;
    return flowable_open_task(operation->stored, operation->command.task, error) &&
           (string_equals(key, STAND_ALONE_KEY) || error_raise(error, &PART_OF_PROCESS, NULL));
}

static bool delete_task(Request *request, Error *error) {
    Operation *cancel = flowable_task_operation(request, COMMAND_CANCEL, error);
    if (!cancel) {
        return false;
    }
    cancel->prepare = check_stands_alone;
    return field_text(request->query, "deleteReason", OPTIONAL, FLOWABLE_LONG_TEXT_MAX,
                      &cancel->command.comment, error) &&
           store_run(request->server, cancel, error) && reply_nothing(request);
}

static const Route ROUTES[] = {
    LIST_ROUTES("/runtime/tasks", &TASKS),
    QUERY_ROUTE("/tasks", &TASKS),
    REST_ROUTE("POST", "/runtime/tasks", create_task, .body = TASK_EDITS_SHAPE),
    REST_ROUTE("POST", "/runtime/tasks/{id}", act_on_task,
               .body = "{action: 'complete'|'claim'|'delegate'|'resolve', ...}"),
    REST_ROUTE("PUT", "/runtime/tasks/{id}", update_task, .body = TASK_EDITS_SHAPE),
    REST_ROUTE("DELETE", "/runtime/tasks/{id}", delete_task),
    {0},
};

const RouteTable rest_task_routes = {PROCESS_API_TABLE(ROUTES)};
