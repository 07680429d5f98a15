#include "engine/runtime/run/variables.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/definition/form/paths.h"

/* A value that prints longer or nests deeper than this is kept outside the instance's document.
 * Views read that document, and MariaDB reads JSON only 32 levels deep. */
enum {
    SMALL_VALUE_BYTES_MAX = JSON_LARGE_BYTES,
    SMALL_VALUE_DEPTH_MAX = 16,
};

static const size_t DATA_BYTES_MAX = 4 * MEBIBYTE;

static const ErrorType VALUE_MISSING = {
    "value_missing",
    ERROR_INTERNAL,
    {"The stored value of “{variable}” is missing.", "变量“{variable}”保存的值缺失。"},
    {"Tell an administrator: the database has lost a row.", "请告知管理员：数据库丢失了记录。"}};

static const ErrorType VALUE_HIDDEN = {
    "value_hidden",
    ERROR_FORBIDDEN,
    {"What follows depends on data that is hidden from you.", "后续路径取决于对您不可见的数据。"},
    {"You can still act on the request.", "您仍可以正常处理此申请。"}};

const Json *variable_value(const World *world, Variable *variable, Error *error) {
    const Records *records = &world->records;
    if (!variable->value &&
        records->large_value(records->context, variable->digest, &variable->value, error) &&
        !variable->value) {
        error_raise(error, &VALUE_MISSING, PARAMS("variable", variable->name));
    }
    return variable->value;
}

static const char *variable_text(Arena *arena, const World *world, Variable *variable,
                                 Error *error) {
    const Records *records = &world->records;
    if (variable->value || !records->large_text) {
        const Json *value = variable_value(world, variable, error);
        return value ? json_print(arena, value) : NULL;
    }
    const char *text = NULL;
    if (records->large_text(records->context, variable->digest, &text, error) && !text) {
        error_raise(error, &VALUE_MISSING, PARAMS("variable", variable->name));
    }
    return text;
}

Json *variable_shown(Arena *arena, const World *world, Variable *variable, Error *error) {
    if (!variable->digest) {
        return json_copy(arena, variable->value);
    }
    const char *text = variable_text(arena, world, variable, error);
    return text ? json_new_folded(arena, text) : NULL;
}

Variable *variable_find(List variables, const char *name) {
    LIST_EACH (Variable, variable, variables) {
        if (strcmp(variable->name, name) == 0) {
            return variable;
        }
    }
    return NULL;
}

/* A handler writes to its own copy of the data. */
static bool is_outermost(const Execution *execution) {
    return execution->kind == EXECUTION_PROCESS || execution->kind == EXECUTION_UNDOING;
}

/* A handler's expression can name what its step had not. If it could not, nobody could supply a
 * missing variable, and the request could not even be cancelled. */
static const Execution *next_to_ask(const Execution *execution) {
    return execution->effect && !execution->stand_in ? execution->parent
                                                     : execution_outward(execution);
}

static const Json *find_counter(Arena *arena, const Tally *tally, const char *name) {
    const struct {
        const char *name;
        int value;
    } counters[] = {
        {"nrOfInstances", tally->instances},
        {"nrOfActiveInstances", tally->active},
        {"nrOfCompletedInstances", tally->completed},
        {"nrOfApproved", tally->approved},
        {"nrOfRejected", tally->rejected},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        if (strcmp(counters[i].name, name) == 0) {
            return json_new_integer(arena, counters[i].value);
        }
    }
    return NULL;
}

const Json *variable_get(Run *run, const Execution *execution, const char *name) {
    Number process = run->sight ? sight_known_process(run->sight, execution) : 0;
    if (run->sight && (!sight_shows(run->sight, process) ||
                       paths_overlap(sight_hidden(run->sight, process), name))) {
        run_fail(run, &VALUE_HIDDEN, NULL);
        return NULL;
    }
    return variable_peek(run, execution, name);
}

const Json *variable_peek(Run *run, const Execution *execution, const char *name) {
    const Json *transient = json_get(run->command->transient_variables, name);
    const RecordField *field =
        transient ? record_find(execution->definition->process->record, name) : NULL;
    /* A route must read the value of a field that approvers see. */
    if (transient && !field) {
        return transient;
    }
    for (; execution; execution = next_to_ask(execution)) {
        const Json *counter = execution->kind == EXECUTION_GROUP
                                  ? find_counter(run->arena, &execution->tally, name)
                                  : NULL;
        if (counter) {
            return counter;
        }
        Variable *variable = variable_find(execution->variables, name);
        if (variable) {
            return variable_value(run->world, variable, run->error);
        }
    }
    return field && !field->definition->is_computed ? transient : NULL;
}

List variables_visible(Arena *arena, const Execution *execution) {
    GHashTable *names = arena_string_map(arena);
    List visible = {0};
    for (; execution; execution = execution_outward(execution)) {
        LIST_EACH (Variable, variable, execution->variables) {
            if (g_hash_table_add(names, (char *)variable->name)) {
                list_append(arena, &visible, variable);
            }
        }
    }
    return visible;
}

Json *variables_as_object(Run *run, const Execution *execution) {
    Json *object = json_new_object(run->arena);
    LIST_EACH (Variable, variable, variables_visible(run->arena, execution)) {
        const Json *value = variable_value(run->world, variable, run->error);
        json_put(run->arena, object, variable->name, json_share(run->arena, value));
    }
    return object;
}

/* The newest executions are looked at first, since they are what a command fills. */
static const Execution *find_owner(const Execution *execution, const List *variables) {
    const Execution *owner = &execution->variables == variables ? execution : NULL;
    LIST_EACH (const Execution, undoing, execution->undoings) {
        owner = owner ? owner : find_owner(undoing, variables);
    }
    for (size_t i = execution->children.count; !owner && i-- > 0;) {
        owner = find_owner(execution->children.items[i], variables);
    }
    return owner;
}

/* Variables that no execution holds are those of the command's task. */
static Number process_holding(Run *run, const List *variables) {
    const Execution *owner = find_owner(run->instance->root, variables);
    const Task *task = owner ? NULL : run_task(run, run->command->task);
    return owner ? execution_process(owner)->number : task ? task->process : 0;
}

static void record_change(Run *run, const List *owner, const char *name, Json *from, Json *to) {
    Arena *arena = run->arena;
    if (!run->changes->variable_changes) {
        run->changes->variable_changes = json_new_array(arena);
    }
    Json *change = json_append(arena, run->changes->variable_changes, json_new_object(arena));
    json_put_string(arena, change, "name", name);
    if (from) {
        json_put(arena, change, "from", from);
    }
    if (to) {
        json_put(arena, change, "to", to);
    }
    if (owner != &run->instance->root->variables) {
        json_put_bool(arena, change, "local", true);
        json_put_string(arena, change, "instanceId", run_id(run, process_holding(run, owner)));
    }
}

static bool nests_deeper(const Json *value, int depth) {
    JSON_EACH (member, value) {
        if (!depth || nests_deeper(member, depth - 1)) {
            return true;
        }
    }
    return false;
}

typedef struct Printed {
    const char *text;
    const char *digest; /* of a large value */
    bool is_repeated;   /* this command has written the same large value before */
} Printed;

/* A list that is handed to a thousand calls is printed, hashed and stored once. */
static Printed print_value(Run *run, const char *name, const Json *value) {
    Arena *arena = run->arena;
    void *contents = value->child ? (void *)value->child : value->valuestring;
    Printed *known =
        run->printed_values ? g_hash_table_lookup(run->printed_values, contents) : NULL;
    if (known) {
        return *known;
    }
    Printed printed = {.text = json_print(arena, value)};
    if (strlen(printed.text) <= SMALL_VALUE_BYTES_MAX &&
        !nests_deeper(value, SMALL_VALUE_DEPTH_MAX)) {
        return printed;
    }
    printed.digest = arena_own(
        arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, printed.text, -1), g_free);
    Variable *kept = ARENA_NEW(arena, Variable);
    *kept = (Variable){.name = name, .value = value, .digest = printed.digest};
    list_append(arena, &run->changes->large_values, kept);
    known = ARENA_NEW(arena, Printed);
    *known = (Printed){printed.text, printed.digest, .is_repeated = true};
    run->printed_values = run->printed_values ? run->printed_values : arena_pointer_map(arena);
    g_hash_table_insert(run->printed_values, contents, known);
    return printed;
}

static Json *as_recorded(Arena *arena, const char *text, const char *digest) {
    return digest ? json_new_folded(arena, text) : json_parse_stored(arena, text);
}

static void assign(Run *run, const List *owner, Variable *variable, const Json *value) {
    Arena *arena = run->arena;
    bool is_new = !variable->value && !variable->digest;
    const char *before = is_new ? "" : variable_text(arena, run->world, variable, run->error);
    if (!before || !memory_expect(0, run->error)) {
        return;
    }
    Printed printed = print_value(run, variable->name, value);
    bool is_handed_on = is_new && printed.is_repeated && owner != &run->instance->root->variables;
    /* Another spelling is on record too, so that the trail gives each earlier value exactly. */
    if (!is_handed_on && !string_equals(before, printed.text)) {
        Json *from = is_new ? NULL : as_recorded(arena, before, variable->digest);
        record_change(run, owner, variable->name, from,
                      as_recorded(arena, printed.text, printed.digest));
        run->added_bytes += (int64_t)strlen(printed.text) - (int64_t)strlen(before);
        variable->type = variable->type && json_equals(from, value) ? variable->type : NULL;
    }
    const char *type = json_get_string(run->command->variable_types, variable->name);
    variable->type = type ? type : variable->type;
    variable->value = value;
    variable->digest = printed.digest;
}

static const ErrorType TOO_MANY_VARIABLES = {
    "too_many_variables",
    ERROR_REFUSED,
    {"A request can hold at most 2,000 variables.", "一个申请最多只能有 2000 个变量。"},
    {"Put related values into one object or list.", "请把相关的值放入一个对象或列表中。"}};

void variable_put(Run *run, List *variables, const char *name, const Json *value) {
    Variable *variable = run_failed(run) ? NULL : variable_find(*variables, name);
    if (!variable && variables->count >= VARIABLES_MAX) {
        run_fail(run, &TOO_MANY_VARIABLES, NULL);
    }
    if (run_failed(run)) {
        return;
    }
    if (!variable) {
        variable = ARENA_NEW(run->arena, Variable);
        variable->name = name;
        list_append(run->arena, variables, variable);
    }
    assign(run, variables, variable, value ? value : json_new_null(run->arena));
}

void variables_put(Run *run, List *variables, const Json *object) {
    JSON_EACH (member, object) {
        variable_put(run, variables, member->string, member);
    }
}

/* An instance keeps to itself what its activity collects from it. */
static bool keeps_to_itself(const Execution *execution, const char *name) {
    bool is_instance = execution->seat ||
                       (execution->kind == EXECUTION_GROUP && node_is_countersign(execution->node));
    return is_instance && strings_contain(execution->node->multi_instance->own_variables, name);
}

void variable_set(Run *run, Execution *execution, const char *name, const Json *value) {
    while (!is_outermost(execution) && !variable_find(execution->variables, name) &&
           !keeps_to_itself(execution, name)) {
        execution = execution->parent;
    }
    variable_put(run, &execution->variables, name, value);
}

void variable_unset(Run *run, Execution *execution, const char *name) {
    variable_remove(run, &execution->variables, name);
    if (!is_outermost(execution)) {
        variable_unset(run, execution->parent, name);
    }
}

void variable_remove(Run *run, List *variables, const char *name) {
    Variable *variable = variable_find(*variables, name);
    if (variable) {
        record_change(run, variables, name,
                      variable_shown(run->arena, run->world, variable, run->error), NULL);
        list_remove(variables, variable);
    }
}

static const ErrorType DATA_TOO_LARGE = {
    "data_too_large",
    ERROR_TOO_LARGE,
    {"A request can hold at most 4 MiB of data in all its variables. Nothing was changed.",
     "一个申请的全部变量最多只能有 4 MiB 数据，本次操作未生效。"},
    {"Remove or shorten some values, or attach them as a file.",
     "请删除或缩短部分内容，或改为附件上传。"}};

/* A large value is stored once, however many variables hold it. */
static size_t add_sizes(Run *run, List variables, GHashTable *counted, size_t total) {
    LIST_EACH (Variable, variable, variables) {
        if (total > DATA_BYTES_MAX || run_failed(run)) {
            break;
        }
        if (!variable->digest || g_hash_table_add(counted, (char *)variable->digest)) {
            const char *text = variable_text(run->arena, run->world, variable, run->error);
            total += text ? strlen(text) : 0;
        }
    }
    return total;
}

/* A command that adds little always passes, so that a full request can still be decided. */
void variables_check_total(Run *run) {
    if (run->added_bytes <= SMALL_VALUE_BYTES_MAX || run_failed(run)) {
        return;
    }
    GHashTable *counted = arena_string_map(run->arena);
    size_t total = 0;
    LIST_EACH (const Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        total = execution->effect ? total : add_sizes(run, execution->variables, counted, total);
    }
    LIST_EACH (const Task, task, run->changes->tasks) {
        total = add_sizes(run, task->locals, counted, total);
    }
    variables_check_size(run, total);
}

void variables_check_size(Run *run, size_t bytes) {
    if (bytes > DATA_BYTES_MAX) {
        run_fail(run, &DATA_TOO_LARGE, NULL);
    }
}
