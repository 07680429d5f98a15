/* runtime/process-instances. */
#include "backend/flowable/rest/definitions.h"
#include "backend/flowable/rest/operation.h"

static bool reply_instance(Request *request, const char *id, int status, bool with_variables,
                           Error *error) {
    Json *parameters = json_new_object(request->arena);
    json_put_bool(request->arena, parameters, "includeProcessVariables", with_variables);
    const Json *found = rest_listing_select(request, &STARTED_INSTANCES, id, parameters, error);
    return found && reply_json(request, status, json_first(found));
}

/* Flowable answers with the variables whether or not `returnVariables` asks for them. */
static bool start_instance(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *start = flowable_operation(request, 0, COMMAND_START);
    Command *command = &start->command;
    command->start.name = json_get_string(body, "name");
    command->start.business_key = json_get_string(body, "businessKey");
    return body && definition_choose(request->work, body, command, error) &&
           flowable_read_command_variables(body, false, command, error) &&
           command_run_once(request, start, error) &&
           reply_instance(request, start->body, 201, true, error);
}

static bool delete_instance(Request *request, Error *error) {
    Operation *cancel = flowable_instance_operation(request, COMMAND_CANCEL, error);
    return cancel &&
           field_text(request->query, "deleteReason", OPTIONAL, FLOWABLE_LONG_TEXT_MAX,
                      &cancel->command.comment, error) &&
           store_run(request->server, cancel, error) && reply_nothing(request);
}

static Json *edits_of(Arena *arena, const Json *body) {
    Json *edits = json_new_object(arena);
    for (const char *const *name = PARAMS("name", "businessKey"); *name; name++) {
        if (flowable_text(body, *name)) {
            json_put_copy(arena, edits, *name, json_get(body, *name));
        }
    }
    return edits;
}

static bool update_instance(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    const char *action = json_get_string(body, "action");
    CommandKind change = string_equals(action, "suspend") ? COMMAND_SUSPEND : COMMAND_RESUME;
    Operation *operation =
        body ? flowable_instance_operation(request, action ? change : COMMAND_EDIT_INSTANCE, error)
             : NULL;
    if (!operation) {
        return false;
    }
    if (!action) {
        operation->command.edits = edits_of(request->arena, body);
    }
    return store_run(request->server, operation, error) &&
           reply_instance(request, request_path(request, "id"), 200, false, error);
}

static bool change_state(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *move = body ? flowable_instance_operation(request, COMMAND_MOVE, error) : NULL;
    if (!move) {
        return false;
    }
    move->command.move.from = json_strings(request->arena, json_get(body, "cancelActivityIds"));
    move->command.move.to = json_strings(request->arena, json_get(body, "startActivityIds"));
    return command_run_and_acknowledge(request, move, 200, error);
}

/* Every command tests the conditions, so this one need change nothing. The one before it may even
 * have ended the instance, which a Flowable client does not expect yet. */
static bool evaluate_conditions(Request *request, Error *error) {
    Operation *touch = flowable_instance_operation(request, COMMAND_SET_VARIABLES, error);
    if (!touch) {
        return false;
    }
    Error failure = {.arena = request->arena};
    bool is_tested = store_run(request->server, touch, &failure);
    if (!is_tested && failure.type != &INSTANCE_NOT_FOUND) {
        error_copy(error, &failure);
        return false;
    }
    return (is_tested || rest_listing_find(request->work, &STARTED_INSTANCES,
                                           request_path(request, "id"), error)) &&
           flowable_reply_empty(request, 200);
}

#define NAMES "name?: string(255), businessKey?: string(255), ..."

static const Route ROUTES[] = {
    LIST_ROUTES(RUNNING_INSTANCES, &INSTANCES),
    QUERY_ROUTE("/process-instances", &INSTANCES),
    REST_ROUTE("POST", RUNNING_INSTANCES, start_instance, .body = "{" NAMES "}"),
    REST_ROUTE("PUT", RUNNING_INSTANCES "/{id}", update_instance,
               .body = "{action?: 'suspend'|'activate', " NAMES "}"),
    REST_ROUTE("DELETE", RUNNING_INSTANCES "/{id}", delete_instance),
    REST_ROUTE("POST", RUNNING_INSTANCES "/{id}/change-state", change_state,
               .body = "{cancelActivityIds: [string(255)], startActivityIds: [string(255)], ...}"),
    REST_ROUTE("POST", RUNNING_INSTANCES "/{id}/evaluate-conditions", evaluate_conditions),
    {0},
};

const RouteTable rest_instance_routes = {PROCESS_API_TABLE(ROUTES)};
