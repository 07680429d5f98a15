/* runtime/process-instances. */
#include "backend/flowable/rest/definitions.h"
#include "backend/flowable/rest/operation.h"
#include "backend/store/repository/catalog.h"

static const ErrorType START_UNCLEAR = {
    "start_unclear",
    ERROR_MALFORMED,
    {"Name exactly one of processDefinitionId, processDefinitionKey and message.",
     "processDefinitionId、processDefinitionKey 和 message 必须且只能指定一个。"},
    {"A tenantId does not go with a processDefinitionId.",
     "指定 processDefinitionId 时不能再指定 tenantId。"}};

static const ErrorType NOTHING_TO_START = {
    "nothing_to_start",
    ERROR_MALFORMED,
    {"No process definition answers to “{name}”.", "没有与“{name}”对应的流程定义。"},
    {"Deploy it first.", "请先部署。"}};

static const Definition *by_key(Request *request, const char *key, Error *error) {
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    const Definition *definition = catalog.latest(catalog.context, key, error);
    if (error->type == &DEFINITION_NOT_FOUND) {
        error_raise(error, &NOTHING_TO_START, PARAMS("name", key));
    }
    return definition && catalog_check_start(request->server, request->arena, &request->caller,
                                             definition, error)
               ? definition
               : NULL;
}

static const Definition *by_condition(Request *request, const char *condition, const char *value,
                                      Error *error) {
    const Json *found = rest_listing_select(request, &DEFINITIONS, condition, value, NULL, error);
    const char *id = json_get_string(json_first(found), "id");
    if (found && !id) {
        error_raise(error, &NOTHING_TO_START, PARAMS("name", value));
    } else if (json_get_bool(json_first(found), "suspended")) {
        error_raise(error, &DEFINITION_SUSPENDED, PARAMS("name", id));
        return NULL;
    }
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    return id ? catalog.by_id(catalog.context, id, error) : NULL;
}

static bool choose_by_message(Request *request, const char *message, Command *start, Error *error) {
    start->start.definition =
        by_condition(request,
                     "is_latest AND process_key IN (SELECT process_key FROM re_start_event"
                     " WHERE tenant = @ AND kind = 'message' AND name = ?)",
                     message, error);
    LIST_EACH (const Node, event,
               start->start.definition ? start->start.definition->process->scope.start_events
                                       : (List){0}) {
        if (event->trigger.kind == TRIGGER_MESSAGE && string_equals(event->trigger.name, message)) {
            start->start.event = event;
        }
    }
    return start->start.definition;
}

static bool choose_definition(Request *request, const Json *body, Command *start, Error *error) {
    const char *id = json_get_string(body, "processDefinitionId");
    const char *key = json_get_string(body, "processDefinitionKey");
    const char *message = json_get_string(body, "message");
    const char *tenant = json_get_string(body, "tenantId");
    if (!!id + !!key + !!message != 1 || (id && !string_is_empty(tenant))) {
        return error_raise(error, &START_UNCLEAR, NULL);
    }
    if (!flowable_check_tenant(request->work, tenant, error)) {
        return false;
    }
    if (message) {
        return choose_by_message(request, message, start, error);
    }
    start->start.definition =
        key ? by_key(request, key, error) : by_condition(request, DEFINITIONS.has_id, id, error);
    return start->start.definition;
}

static bool reply_instance(Request *request, const char *id, int status, bool with_variables,
                           Error *error) {
    Json *parameters = json_new_object(request->arena);
    json_put_bool(request->arena, parameters, "includeProcessVariables", with_variables);
    const Json *found =
        rest_listing_select(request, &STARTED_INSTANCES, INSTANCES.has_id, id, parameters, error);
    return found && reply_json(request, status, json_first(found));
}

/* Flowable answers with the variables whether or not `returnVariables` asks for them. */
static bool start_instance(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *start = flowable_operation(request, 0, COMMAND_START);
    Command *command = &start->command;
    command->start.name = json_get_string(body, "name");
    command->start.business_key = json_get_string(body, "businessKey");
    return body && choose_definition(request, body, command, error) &&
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
    operation->command.edits = edits_of(request->arena, body);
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
    {0},
};

const RouteTable rest_instance_routes = {PROCESS_API_TABLE(ROUTES)};
