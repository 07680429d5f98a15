/* An instance's own variables come from the runtime. Those of its executions and tasks come from
 * history, which gives them all in one list. */
#include "backend/flowable/adopt/java_stream.h"
#include "backend/flowable/adopt/reader.h"
#include "backend/flowable/rest/variables.h"

static const ErrorType VARIABLE_UNREADABLE = {
    "variable_unreadable",
    ERROR_REFUSED,
    {"Its variable “{name}” holds a value that has no form in JSON ({type}).",
     "其变量“{name}”的值无法用 JSON 表示（{type}）。"},
    {"If the request can do without it, run this again with --drop-variable {name}.",
     "如果申请不需要该变量，请加上 --drop-variable {name} 重新运行。"}};

static bool refuse(const RequestReader *request, const Json *source, const char *type) {
    return error_raise(request->error, &VARIABLE_UNREADABLE,
                       PARAMS("name", json_get_string(source, "name"), "type", type));
}

static bool read_serialized(const RequestReader *request, const Json *source, const char *path,
                            Variable *variable) {
    Bytes bytes;
    const char *obstacle = NULL;
    if (!origin_bytes(request->adopter->origin, path, &bytes, request->error)) {
        return false;
    }
    variable->value = java_stream_read(request->arena, bytes, &obstacle);
    return variable->value || refuse(request, source, obstacle ? obstacle : "serializable");
}

static bool read_plain(const RequestReader *request, const Json *source, Variable *variable) {
    const char *type = json_get_string(source, "type");
    FlowableVariable read;
    if (string_equals(type, "json")) {
        variable->value = json_get(source, "value");
    } else if (flowable_variable_read(source, &read, request->error)) {
        variable->value = read.value;
    } else {
        return refuse(request, source, type);
    }
    variable->type = type;
    return true;
}

/* `data_path` is where its bytes are, if it is serialized. */
static bool add_variable(const RequestReader *request, const Json *source, const char *data_path,
                         List *variables) {
    Variable *variable = ARENA_NEW(request->arena, Variable);
    variable->name = json_get_string(source, "name");
    if (!variable->name || strings_contain(request->adopter->dropped_variables, variable->name)) {
        return true;
    }
    list_append(request->arena, variables, variable);
    return string_equals(json_get_string(source, "type"), "serializable")
               ? read_serialized(request, source, data_path, variable)
               : read_plain(request, source, variable);
}

static bool read_own(const InstanceReader *reader, AdoptedProcess *process) {
    const RequestReader *request = reader->request;
    Arena *arena = request->arena;
    const char *path = origin_path(arena, "/runtime/process-instances/{id}/variables", reader->id);
    const Json *variables = origin_get(request->adopter->origin, path, request->error);
    JSON_EACH (source, variables) {
        const char *data = origin_path(arena, "/{id}/data", json_get_string(source, "name"));
        if (!add_variable(request, source, arena_printf(arena, "%s%s", path, data),
                          &process->variables)) {
            return false;
        }
    }
    return variables;
}

/* The engine keeps a multi-instance root's counters itself. */
static bool take_counter(const InstanceReader *reader, Branch *branch, const Json *source) {
    const Node *node = process_find_node(reader->model, branch->adopted.activity_id);
    const char *name = json_get_string(source, "name");
    int value = (int)CLAMP(json_get_integer(source, "value"), 0, STEPS_MAX);
    if (!node || !node->multi_instance || !name) {
        return false;
    }
    if (string_equals(name, "nrOfInstances")) {
        branch->adopted.instances = value;
    } else if (string_equals(name, node->multi_instance->index_variable)) {
        branch->adopted.seat = value + 1;
    }
    return g_strv_contains(PARAMS("nrOfInstances", "nrOfActiveInstances", "nrOfCompletedInstances"),
                           name);
}

/* Before 6.8, Flowable does not tell a variable's execution, but filters by it. */
static bool name_executions(const InstanceReader *reader, List historic) {
    RequestReader *request = reader->request;
    GHashTable *by_id = arena_string_map(request->arena);
    LIST_EACH (Json, item, historic) {
        if (json_get(item, "executionId")) {
            return true;
        }
        g_hash_table_insert(by_id, (char *)json_get_string(item, "id"), item);
    }
    GHashTableIter branches;
    g_hash_table_iter_init(&branches, reader->branches);
    for (void *id; historic.count && g_hash_table_iter_next(&branches, &id, NULL);) {
        const char *path = origin_path(request->arena,
                                       "/history/historic-variable-instances?executionId={id}", id);
        List own = {0};
        if (!origin_list(request->adopter->origin, path, &own, request->error)) {
            return false;
        }
        LIST_EACH (const Json, found, own) {
            Json *item = g_hash_table_lookup(by_id, json_get_string(found, "id"));
            if (item) {
                json_put_string(request->arena, item, "executionId", id);
            }
        }
    }
    return true;
}

bool variables_read(const InstanceReader *reader, AdoptedProcess *process, List tasks) {
    Arena *arena = reader->request->arena;
    List historic = {0};
    if (!read_own(reader, process) ||
        !instance_list(reader, "/history/historic-variable-instances?processInstanceId={id}",
                       &historic) ||
        !name_executions(reader, historic)) {
        return false;
    }
    GHashTable *locals_by_task = arena_string_map(arena);
    LIST_EACH (AdoptedTask, task, tasks) {
        g_hash_table_insert(locals_by_task, (char *)task->id, &task->task.locals);
    }
    LIST_EACH (const Json, item, historic) {
        const Json *source = json_get(item, "variable");
        const char *task_id = json_get_string(item, "taskId");
        Branch *branch = task_id ? NULL : branch_of(reader, item);
        List *owner = task_id ? g_hash_table_lookup(locals_by_task, task_id) : NULL;
        if (branch && branch->parent && !take_counter(reader, branch, source)) {
            owner = &branch->adopted.variables;
        }
        const char *path = origin_path(arena, "/history/historic-variable-instances/{id}/data",
                                       json_get_string(item, "id"));
        if (owner && !add_variable(reader->request, source, path, owner)) {
            return false;
        }
    }
    return true;
}
