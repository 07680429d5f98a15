/* The variables of instances and tasks. A route's subject says which. */
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/scoped_variables.h"

typedef enum Expectation {
    EXPECT_ANY,
    EXPECT_NEW,
    EXPECT_PRESENT,
    EXPECT_REMOVAL_OF_ALL,
} Expectation;

typedef struct Access {
    Request *request;
    bool is_task;
    Number number;
    const char *scope; /* NULL for both */
    Expectation expectation;
    List names;
    Json *shown;
} Access;

static const bool OF_TASK = true;
static const bool OF_INSTANCE = false;
static const Text A_VARIABLE = {"a variable", "变量"};

static bool begin(Request *request, Access *access, Error *error) {
    static const char *const scopes[] = {"local", "global", NULL};
    *access = (Access){.request = request, .is_task = *(const bool *)request->route->subject};
    const char *scope = request_query(request, "scope");
    for (size_t i = 0; scope && scopes[i]; i++) {
        access->scope = g_ascii_strcasecmp(scope, scopes[i]) == 0 ? scopes[i] : access->scope;
    }
    return !scope || access->scope ||
           field_refuse("scope", (Text){"local or global", "local 或 global"}, error);
}

static bool show_scope(StoredInstance *stored, Access *access, const char *scope, List variables,
                       List hiding, Error *error) {
    Arena *arena = stored->arena;
    const char *name = json_get_string(access->request->path_values, "name");
    if (access->scope && !string_equals(access->scope, scope)) {
        return true;
    }
    LIST_EACH (Variable, variable, variables) {
        if ((name && !string_equals(name, variable->name)) ||
            variable_named(hiding, variable->name)) {
            continue;
        }
        const Json *value = variable_shown(arena, &stored->world, variable, error);
        if (!value) {
            return false;
        }
        json_append(arena, access->shown,
                    flowable_variable_show(arena, variable->name, value, variable->type,
                                           name && !access->is_task ? NULL : scope));
    }
    return true;
}

static bool show_variables(StoredInstance *stored, void *context, Error *error) {
    Access *access = context;
    ScopedVariables variables;
    access->shown = json_new_array(stored->arena);
    return scoped_variables_find(stored, access->is_task, access->number, &variables, error) &&
           show_scope(stored, access, "local", variables.local, (List){0}, error) &&
           show_scope(stored, access, "global", variables.global,
                      access->scope ? (List){0} : variables.local, error);
}

static bool fetch(Request *request, Error *error) {
    Access access;
    RecordId id = {0};
    record_id_parse(request->arena, request_path(request, "id"), &id);
    if (!begin(request, &access, error)) {
        return false;
    }
    access.number = id.number;
    if (!stored_instance_read(request->server, request->arena, request->caller.tenant,
                              id.instance_id, show_variables, &access, error)) {
        return false;
    }
    const char *name = json_get_string(request->path_values, "name");
    const Json *answer = name ? json_first(access.shown) : access.shown;
    return answer ? reply_json(request, 200, answer) : flowable_not_found(A_VARIABLE, name, error);
}

static bool check_expectation(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                              Error *error) {
    const Access *access = operation->context;
    Command *command = &operation->command;
    ScopedVariables variables;
    if (!scoped_variables_find(operation->stored, access->is_task,
                               access->is_task ? command->task : command->execution, &variables,
                               error)) {
        return false;
    }
    List present = command->set.is_local ? variables.local : variables.global;
    LIST_EACH (const char, name, access->names) {
        bool exists = variable_named(present, name);
        if (exists && access->expectation == EXPECT_NEW) {
            return flowable_conflict(
                (Text){"The variable “{id}” exists already.", "变量“{id}”已存在。"}, name, error);
        }
        if (!exists && access->expectation == EXPECT_PRESENT) {
            return flowable_not_found(A_VARIABLE, name, error);
        }
    }
    if (access->expectation == EXPECT_REMOVAL_OF_ALL) {
        command->set.removed = (List){0};
        LIST_EACH (const Variable, variable, present) {
            list_append(operation->arena, &command->set.removed, variable->name);
        }
    }
    return true;
}

/* With no `variables`, it removes those that `access` names. */
static bool change(Access *access, const FlowableVariables *variables, Error *error) {
    Request *request = access->request;
    access->scope = access->scope ? access->scope : "local";
    bool is_local = string_equals(access->scope, "local");
    if (!access->is_task && !is_local) {
        return field_refuse(
            "scope", (Text){"local, for a process instance", "local（对流程实例而言）"}, error);
    }
    Operation *operation =
        (access->is_task ? flowable_task_operation
                         : flowable_instance_operation)(request, COMMAND_SET_VARIABLES, error);
    if (!operation) {
        return false;
    }
    operation->command.set.is_local = is_local;
    operation->command.variables = variables ? variables->values : NULL;
    operation->command.variable_types = variables ? variables->types : NULL;
    operation->command.set.removed = variables ? (List){0} : access->names;
    operation->prepare = check_expectation;
    operation->context = access;
    return command_run_once(request, operation, error);
}

static bool write_array(Access *access, const Json *array, Error *error) {
    Arena *arena = access->request->arena;
    FlowableVariables variables;
    if (!flowable_variables_read(array, NULL, &variables, error)) {
        return false;
    }
    const FlowableVariable *first = list_first(variables.items);
    if (!first) {
        return field_refuse(
            "body", (Text){"an array of at least one variable", "至少含一个变量的数组"}, error);
    }
    access->scope = first->scope ? first->scope : "local";
    LIST_EACH (const FlowableVariable, variable, variables.items) {
        if (!string_equals(variable->scope ? variable->scope : "local", access->scope)) {
            return field_refuse(
                "scope", (Text){"the same for all variables", "对所有变量都相同的值"}, error);
        }
        list_append(arena, &access->names, variable->name);
    }
    access->shown =
        flowable_variables_show(arena, variables.values, variables.types, access->scope);
    return change(access, &variables, error);
}

static bool write_many(Request *request, Error *error) {
    Access access;
    const Json *array = json_parse(request->arena, request->body.data, request->body.length, error);
    if (!array || !begin(request, &access, error)) {
        return false;
    }
    access.expectation = string_equals(request->method, "POST") ? EXPECT_NEW : EXPECT_ANY;
    return write_array(&access, array, error) && reply_json(request, 201, access.shown);
}

static bool write_one(Request *request, Error *error) {
    Access access;
    Json *variable = request_json(request, error);
    if (!variable || !begin(request, &access, error)) {
        return false;
    }
    if (!string_equals(json_get_string(variable, "name"), request_path(request, "name"))) {
        return field_refuse("name", (Text){"the name in the path", "路径中的变量名"}, error);
    }
    Json *array = json_new_array(request->arena);
    json_append(request->arena, array, variable);
    access.expectation = EXPECT_PRESENT;
    if (!write_array(&access, array, error)) {
        return false;
    }
    Json *shown = json_copy(request->arena, json_first(access.shown));
    if (!access.is_task) {
        json_set(request->arena, shown, "scope", json_new_null(request->arena));
    }
    return reply_json(request, 200, shown);
}

static bool remove_variables(Request *request, Error *error) {
    Access access;
    if (!begin(request, &access, error)) {
        return false;
    }
    const char *name = json_get_string(request->path_values, "name");
    access.names = name ? list_of_one(request->arena, name) : (List){0};
    access.expectation = name ? EXPECT_PRESENT : EXPECT_REMOVAL_OF_ALL;
    return change(&access, NULL, error) && reply_nothing(request);
}

#define VARIABLE_ROUTES(holder, path)                                                              \
    REST_ROUTE_ON(holder, "GET", path "/{id}/variables", fetch),                                   \
        REST_ROUTE_ON(holder, "POST", path "/{id}/variables", write_many),                         \
        REST_ROUTE_ON(holder, "DELETE", path "/{id}/variables", remove_variables),                 \
        REST_ROUTE_ON(holder, "GET", path "/{id}/variables/{name}", fetch),                        \
        REST_ROUTE_ON(holder, "PUT", path "/{id}/variables/{name}", write_one),                    \
        REST_ROUTE_ON(holder, "DELETE", path "/{id}/variables/{name}", remove_variables)

static const Route ROUTES[] = {
    VARIABLE_ROUTES(&OF_INSTANCE, RUNNING_INSTANCES),
    REST_ROUTE_ON(&OF_INSTANCE, "PUT", RUNNING_INSTANCES "/{id}/variables", write_many),
    VARIABLE_ROUTES(&OF_TASK, "/runtime/tasks"),
    {0},
};

const RouteTable rest_variable_routes = {PROCESS_API_TABLE(ROUTES)};
