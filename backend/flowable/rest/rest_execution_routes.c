/* runtime/executions, signals and event-subscriptions. */
#include <string.h>

#include "backend/features/messages/signals.h"
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/operation.h"

static const ErrorType NOT_SUBSCRIBED = {
    "not_subscribed",
    ERROR_CONFLICT,
    {"The execution does not wait for “{name}”.", "该执行并未等待“{name}”。"},
    {"Find one that does, by its subscription's name.", "请按订阅名称查找正在等待的执行。"}};

static bool list_activities(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *id = request_path(request, "id");
    const Json *top = rest_listing_find(request->work, &EXECUTIONS, id, error);
    const Json *executions =
        top ? rest_listing_select(request, &EXECUTIONS_OF_INSTANCE,
                                  json_get_string(top, "processInstanceId"), NULL, error)
            : NULL;
    GHashTable *by_id = arena_string_map(arena);
    JSON_EACH (execution, executions) {
        g_hash_table_insert(by_id, (char *)json_get_string(execution, "id"), execution);
    }
    List activities = {0};
    JSON_EACH (execution, executions) {
        const char *above = json_get_string(execution, "id");
        while (above && !string_equals(above, id)) {
            above = json_get_string(g_hash_table_lookup(by_id, above), "parent");
        }
        if (above && json_get_string(execution, "activity")) {
            list_append(arena, &activities, json_get_string(execution, "activity"));
        }
    }
    return executions && reply_json(request, 200, json_new_strings(arena, activities));
}

/* A signer's id is that of their group, a dot and their seat. */
static Operation *operation_on_execution(Request *request, CommandKind kind, Error *error) {
    const char *id = request_path(request, "id");
    RecordId record = {0};
    if (!record_id_parse(request->arena, arena_copy_bytes(request->arena, id, strcspn(id, ".")),
                         &record)) {
        flowable_not_found(EXECUTIONS.what, id, error);
        return NULL;
    }
    Operation *operation = flowable_operation(request, record.instance_id, kind);
    operation->command.execution = record.number;
    return operation;
}

static bool find_subscription(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                              Error *error) {
    const Wait *wanted = operation->context;
    const Instance *instance = operation->stored->instance;
    Number number = operation->command.execution;
    const Execution *execution = instance_find_execution(instance, number);
    if (!execution || instance_has_ended(instance)) {
        return flowable_not_found(EXECUTIONS.what, instance_id_of(error->arena, instance, number),
                                  error);
    }
    LIST_EACH (const Wait, wait, execution->waits) {
        if (wait->kind == wanted->kind && string_equals(wait->name, wanted->name)) {
            operation->command.wait = wait->number;
            return true;
        }
    }
    return error_raise(error, &NOT_SUBSCRIBED, PARAMS("name", wanted->name));
}

static bool deliver(Request *request, const Json *body, Operation *operation, WaitKind kind,
                    Error *error) {
    const char *member = kind == WAIT_MESSAGE ? "messageName" : "signalName";
    Wait *wanted = ARENA_NEW(request->arena, Wait);
    wanted->kind = kind;
    if (!field_text(body, member, REQUIRED, FLOWABLE_TEXT_MAX, &wanted->name, error)) {
        return false;
    }
    operation->command.kind = COMMAND_FIRE;
    operation->command.details = params_to_json(request->arena, PARAMS(member, wanted->name));
    operation->prepare = find_subscription;
    operation->context = wanted;
    return store_run(request->server, operation, error);
}

static bool act_on_execution(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Operation *operation = body ? operation_on_execution(request, COMMAND_TRIGGER, error) : NULL;
    if (!operation || !flowable_read_command_variables(body, false, &operation->command, error)) {
        return false;
    }
    const char *action = json_get_string(body, "action");
    bool is_done =
        g_str_has_suffix(action, "EventReceived")
            ? deliver(request, body, operation,
                      g_str_has_prefix(action, "message") ? WAIT_MESSAGE : WAIT_SIGNAL, error)
            : store_run(request->server, operation, error);
    const Json *left = is_done ? rest_listing_select(request, &EXECUTIONS,
                                                     request_path(request, "id"), NULL, error)
                               : NULL;
    return left &&
           (json_first(left) ? reply_json(request, 200, json_first(left)) : reply_nothing(request));
}

static bool change_state(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Json *execution = rest_listing_find(request->work, &EXECUTIONS, id, error);
    const Json *body = execution ? request_input(request, error) : NULL;
    RecordId process = {0};
    if (!body || !record_id_parse(request->arena, json_get_string(execution, "processInstanceId"),
                                  &process)) {
        return false;
    }
    Operation *move = flowable_operation(request, process.instance_id, COMMAND_MOVE);
    move->command.execution = process.number;
    move->command.move.executions = list_of_one(request->arena, id);
    move->command.move.to = json_strings(request->arena, json_get(body, "startActivityIds"));
    return command_run_and_acknowledge(request, move, 200, error);
}

/* One that asks for `async` gets its 202 once the signal has been delivered. */
static bool broadcast(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    Message *signal = message_new(request->arena, TRIGGER_SIGNAL, &request->caller);
    FlowableVariables variables;
    if (!body || !flowable_check_tenant(request->work, json_get_string(body, "tenantId"), error) ||
        !flowable_variables_read(body, "variables", &variables, error)) {
        return false;
    }
    bool is_async = filter_is_true(json_get(body, "async"));
    if (is_async && variables.items.count) {
        return field_refuse("variables", (Text){"left out with async", "空（async 为 true 时）"},
                            error);
    }
    signal->name = json_get_string(body, "signalName");
    signal->variables = variables.values;
    signal->variable_types = variables.types;
    return idempotency_pin(request->work, &signal->id, &signal->sent_at_ms, error) &&
           signal_send(request->server, signal, &(SignalCounts){0}, error) &&
           flowable_reply_empty(request, is_async ? 202 : 204);
}

static const Route ROUTES[] = {
    LIST_ROUTES("/runtime/executions", &EXECUTIONS),
    QUERY_ROUTE("/executions", &EXECUTIONS),
    REST_ROUTE("GET", "/runtime/executions/{id}/activities", list_activities),
    REST_ROUTE(
        "PUT", "/runtime/executions/{id}", act_on_execution,
        .body = "{action: 'messageEventReceived'|'signalEventReceived'|'signal'|'trigger', ...}"),
    REST_ROUTE("POST", "/runtime/executions/{id}/change-state", change_state,
               .body = "{startActivityIds: [string(255)], ...}"),
    {"PUT", "/runtime/executions", MAY_USE_FLOWABLE_API, broadcast,
     .body = "{action: 'signalEventReceived', signalName: string(255), ...}", .flags = ROUTE_LONG},
    {"POST", "/runtime/signals", MAY_USE_FLOWABLE_API, broadcast,
     .body = "{signalName: string(255), ...}", .flags = ROUTE_LONG},
    LIST_ROUTES("/runtime/event-subscriptions", &SUBSCRIPTIONS),
    {0},
};

const RouteTable rest_execution_routes = {PROCESS_API_TABLE(ROUTES)};
