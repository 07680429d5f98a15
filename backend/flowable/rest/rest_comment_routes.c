/* Comments on tasks and instances. Each is an operation of the audit trail. */
#include "backend/features/actions/input.h"
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/operation.h"
#include "backend/platform/support/ids.h"

static bool reply_comments(Request *request, const char *only_id, int status, Error *error) {
    const RestListing *holders = request->route->subject;
    const char *id = request_path(request, "id");
    const RestListing *listing =
        holders == &HISTORIC_TASKS ? &COMMENTS_OF_TASK : &COMMENTS_OF_INSTANCE;
    const Json *comments = rest_listing_find(request->work, holders, id, error)
                               ? rest_listing_select(request, listing, id, NULL, error)
                               : NULL;
    if (!comments || !only_id) {
        return comments && reply_json(request, status, comments);
    }
    JSON_EACH (comment, comments) {
        if (string_equals(json_get_string(comment, "id"), only_id)) {
            return reply_json(request, status, comment);
        }
    }
    return flowable_not_found(listing->what, only_id, error);
}

static bool list_comments(Request *request, Error *error) {
    return reply_comments(request, json_get_string(request->path_values, "comment"), 200, error);
}

/* Notes the called instance that it is about, since the audit trail is its root's. */
static bool note_process(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                         Error *error) {
    Command *command = &operation->command;
    const Task *task =
        command->task ? flowable_open_task(operation->stored, command->task, error) : NULL;
    Number process = task ? task->process : command->execution;
    if (command->task ? !task : !flowable_running_process(operation->stored, process, error)) {
        return false;
    }
    Json *details = json_copy(operation->arena, operation->context);
    if (process != ROOT_EXECUTION) {
        json_put_integer(operation->arena, details, "process", process);
    }
    command->details = details;
    return true;
}

static bool add_comment(Request *request, Error *error) {
    bool is_on_task = request->route->subject == &HISTORIC_TASKS;
    const Json *body = request_input(request, error);
    Operation *operation =
        body ? (is_on_task ? flowable_task_operation
                           : flowable_instance_operation)(request, COMMAND_COMMENT, error)
             : NULL;
    if (!operation) {
        return false;
    }
    operation->command.comment = json_get_string(body, "message");
    operation->prepare = note_process;
    operation->context = json_new_object(request->arena);
    if (is_on_task && !filter_is_true(json_get(body, "saveProcessInstanceId"))) {
        json_put_bool(request->arena, operation->context, "onlyForTask", true);
    }
    return command_run_once(request, operation, error) &&
           reply_comments(request, operation->body, 201, error);
}

#define COMMENT_ROUTES(holders, path)                                                              \
    REST_ROUTE_ON(holders, "GET", path "/{id}/comments", list_comments),                           \
        REST_ROUTE_ON(holders, "GET", path "/{id}/comments/{comment}", list_comments),             \
        REST_ROUTE_ON(holders, "POST", path "/{id}/comments", add_comment,                         \
                      .body = "{message: " TEXT_UP_TO(COMMENT_LENGTH_MAX) ", ...}")

static const Route ROUTES[] = {
    COMMENT_ROUTES(&HISTORIC_TASKS, "/runtime/tasks"),
    COMMENT_ROUTES(&HISTORIC_INSTANCE_LIST, HISTORIC_INSTANCES),
    {0},
};

const RouteTable rest_comment_routes = {PROCESS_API_TABLE(ROUTES)};
