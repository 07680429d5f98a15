#include "backend/store/data_version.h"

#include "backend/platform/support/secrets.h"
#include "engine/definition/form/form.h"
#include "engine/definition/form/paths.h"
#include "engine/runtime/run/variables.h"

enum {
    /* An older version is refused without saying what has changed. */
    EDITS_SEARCHED_MAX = 100,
};

static const ErrorType DATA_CHANGED = {
    "data_changed",
    ERROR_CONFLICT,
    {"This request has changed since you read it{what}.", "此申请在您查看之后已有变更{what}。"},
    {"Nothing was done. Look at it again, and then decide.",
     "本次操作未执行。请重新查看后再处理。"}};

TaskData task_data(const Instance *instance, const Task *task, Sight *sight) {
    const Execution *step = instance_find_execution(instance, task->execution);
    List hidden = sight_hidden_at(sight, step);
    return (TaskData){instance, step, hidden.count ? hidden : step->node->fields.hidden};
}

static bool shows(TaskData data, const char *name) {
    return step_may_see(data.execution->node, name) && !strings_contain(data.hidden, name);
}

List task_data_variables(Arena *arena, TaskData data) {
    List shown = {0};
    LIST_EACH (const Variable, variable, variables_visible(arena, data.execution)) {
        if (shows(data, variable->name)) {
            list_append(arena, &shown, variable);
        }
    }
    return shown;
}

List task_data_to_load(Arena *arena, TaskData data) {
    List variables = {0};
    LIST_EACH (const Variable, variable,
               data.hidden.count ? task_data_variables(arena, data) : variables) {
        if (!variable->value && paths_lie_within(data.hidden, variable->name)) {
            list_append(arena, &variables, variable);
        }
    }
    return variables;
}

bool task_data_load(Arena *arena, const World *world, TaskData data, Error *error) {
    LIST_EACH (Variable, variable, task_data_to_load(arena, data)) {
        if (!variable_value(world, variable, error)) {
            return false;
        }
    }
    return true;
}

/* The same as a large value's digest. Null counts as absent, and gives NULL. */
static const char *mark_of(Arena *arena, const Json *value) {
    return json_is_null(value) ? NULL : digest_of_text(arena, json_print(arena, value));
}

static void set_mark(GTree *marks, const char *name, const char *mark) {
    if (mark) {
        g_tree_insert(marks, (char *)name, (char *)mark);
    } else {
        g_tree_remove(marks, name);
    }
}

static GTree *present_marks(Arena *arena, TaskData data) {
    GTree *marks = g_tree_new((GCompareFunc)g_strcmp0);
    LIST_EACH (const Variable, variable, task_data_variables(arena, data)) {
        const Json *seen = value_as_seen(arena, data.hidden, variable->name, variable->value);
        set_mark(marks, variable->name,
                 variable->digest && seen == variable->value ? variable->digest
                                                             : mark_of(arena, seen));
    }
    return marks;
}

static const char *version_of(Arena *arena, const Instance *instance, GTree *marks,
                              int file_count) {
    List parts = list_of_one(arena, instance->id);
    for (GTreeNode *node = g_tree_node_first(marks); node; node = g_tree_node_next(node)) {
        list_append(arena, &parts, g_tree_node_key(node));
        list_append(arena, &parts, g_tree_node_value(node));
    }
    list_append(arena, &parts, arena_printf(arena, "%d", file_count));
    return digest_of_parts(arena, (const char *const *)parts.items, NULL, 0);
}

const char *task_data_version(Arena *arena, TaskData data) {
    g_autoptr(GTree) marks = present_marks(arena, data);
    return version_of(arena, data.instance, marks, data.instance->attachment_count);
}

void data_version_demand(Arena *arena, Command *command, const char *version) {
    if (version) {
        command->details = params_to_json(arena, PARAMS("dataVersion", version));
    }
}

/* Walks the trail backwards, to the moment at which a version was the present one. */
typedef struct Rewind {
    Arena *arena;
    TaskData data;
    GTree *marks;
    Json *changes; /* {name: {name, from, to}} */
    List files;    /* the names of those that the caller sees */
    int file_count;
    Sight *sight;
} Rewind;

/* A variable of the same name in another scope is told apart by its value. */
static void undo_change(Rewind *rewind, Json *change) {
    Arena *arena = rewind->arena;
    const char *name = json_get_string(change, "name");
    bool is_called = execution_process(rewind->data.execution)->parent;
    if (!shows(rewind->data, name) || (is_called && !json_get_bool(change, "local")) ||
        !redact_change(arena, rewind->data.hidden, change) ||
        !string_equals(mark_of(arena, json_get(change, "to")),
                       g_tree_lookup(rewind->marks, name))) {
        return;
    }
    set_mark(rewind->marks, name, mark_of(arena, json_get(change, "from")));
    Json *net = json_get(rewind->changes, name);
    if (!net) {
        net = json_put(arena, rewind->changes, name, params_to_json(arena, PARAMS("name", name)));
        json_put_copy(arena, net, "to", json_get(change, "to"));
    }
    json_set(arena, net, "from", json_copy(arena, json_get(change, "from")));
}

static void undo_operation(Rewind *rewind, Json *operation) {
    bool is_shown = redact_operation(rewind->sight, operation);
    if (string_equals(json_get_string(operation, "action"), command_action(COMMAND_ATTACH))) {
        rewind->file_count--;
        if (is_shown) {
            list_append(rewind->arena, &rewind->files,
                        json_get_string(json_get(operation, "details"), "name"));
        }
    }
    List changes = {0};
    JSON_EACH (change, json_get(operation, "variableChanges")) {
        list_append(rewind->arena, &changes, change);
    }
    for (size_t i = changes.count; i-- > 0;) {
        undo_change(rewind, changes.items[i]);
    }
}

static bool refuse(Json *changes, List files, Error *error) {
    Arena *arena = error->arena;
    List names = {0};
    JSON_EACH (change, changes) {
        list_append(arena, &names, json_get_string(change, "name"));
    }
    list_append_all(arena, &names, files);
    Text what = {"", ""};
    if (names.count) {
        what = (Text){arena_printf(arena, ": %s", strings_join(arena, names, ", ")),
                      arena_printf(arena, "：%s", strings_join(arena, names, "、"))};
    }
    Json *params = json_new_object(arena);
    json_put_text(arena, params, "what", what);
    json_put(arena, params, "changes", changes);
    json_put_strings(arena, params, "files", files);
    return error_raise_with(error, &DATA_CHANGED, params);
}

/* A value that is only spelt otherwise, as 1.0 for 1, is no change. */
static bool judge(const Rewind *rewind, Error *error) {
    Json *changes = json_new_array(error->arena);
    JSON_EACH (change, rewind->changes) {
        if (!json_equals(json_get(change, "from"), json_get(change, "to"))) {
            json_append(error->arena, changes, json_copy(error->arena, change));
        }
    }
    return (!json_first(changes) && !rewind->files.count) || refuse(changes, rewind->files, error);
}

static bool compare_with_past(Operation *operation, TaskData data, const char *version,
                              Error *error) {
    Arena *arena = operation->arena;
    Sql *sql = sql_of(arena,
                      "SELECT record FROM hi_operation WHERE instance_id = %ld"
                      " AND (changes_variables OR action = 'attach') ORDER BY seq DESC LIMIT %d",
                      operation->instance_id, EDITS_SEARCHED_MAX);
    const Result *edits = stored_instance_query(operation->stored, sql, error);
    if (!edits) {
        return false;
    }
    g_autoptr(GTree) marks = present_marks(arena, data);
    Rewind rewind = {arena,
                     data,
                     marks,
                     json_new_object(arena),
                     .file_count = data.instance->attachment_count,
                     .sight = operation->sight};
    LIST_EACH (const Row, row, edits->rows) {
        undo_operation(&rewind, row_json(arena, row, "record"));
        if (string_equals(version_of(arena, data.instance, marks, rewind.file_count), version)) {
            return judge(&rewind, error);
        }
    }
    return refuse(json_new_array(error->arena), (List){0}, error);
}

bool data_version_check(Operation *operation, Error *error) {
    Arena *arena = operation->arena;
    StoredInstance *stored = operation->stored;
    const Command *command = &operation->command;
    bool decides = command->kind == COMMAND_APPROVE || command->kind == COMMAND_RESOLVE;
    const char *version = decides ? json_get_string(command->details, "dataVersion") : NULL;
    const Task *task = version ? stored_instance_task(stored, command->task, error) : NULL;
    if (!task || task->decision != DECISION_OPEN) {
        return task || !version;
    }
    TaskData data = task_data(stored->instance, task, operation->sight);
    if (!task_data_load(arena, &stored->world, data, error)) {
        return false;
    }
    if (string_equals(task_data_version(arena, data), version)) {
        return true;
    }
    /* Somebody who may not act at all is told that instead, by the engine. */
    return !engine_allows(arena, &stored->world, stored->instance, command) ||
           compare_with_past(operation, data, version, error);
}
