#include "engine/sight/redact.h"

#include <string.h>

#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"
#include "engine/sight/sight_state.h"

/* An absent id stands for the root. */
static Number process_in(Arena *arena, const Json *view, const char *member) {
    const char *id = json_get_string(view, member);
    const char *instance_id = NULL;
    Number number = ROOT_EXECUTION;
    return !id || instance_id_split(arena, id, &instance_id, &number) ? number : 0;
}

static void remove_item(Json *array, Json *item) {
    cJSON_DetachItemViaPointer(array, item);
}

static List items_of(Arena *arena, Json *array) {
    List items = {0};
    JSON_EACH (item, array) {
        list_append(arena, &items, item);
    }
    return items;
}

/* The nodes that an activity is and has been, in the versions that its process has run. */
static List nodes_through_versions(const Sight *sight, Number process, const char *activity_id) {
    Arena *arena = sight->arena;
    List models = place_models(sight, sight_find(sight, process)->place);
    List ids = list_of_one(arena, activity_id);
    List nodes = {0};
    for (size_t i = models.count; i-- > 0;) {
        const Move *move = i + 1 < models.count ? sight->moves.items[i] : NULL;
        JSON_EACH (pair, move ? move->mapping : NULL) {
            if (strings_contain(ids, json_string(pair))) {
                strings_add_once(arena, &ids, pair->string);
            }
        }
        LIST_EACH (const char, id, ids) {
            const Node *node = process_find_node(models.items[i], id);
            if (node) {
                list_append(arena, &nodes, node);
            }
        }
    }
    return nodes;
}

static bool reads_hidden(Sight *sight, Number process, const Expression *expression) {
    LIST_EACH (const char, name, expression_sources(sight->arena, expression)) {
        if (!sight_shows(sight, process) || source_is_among(name, sight_hidden(sight, process))) {
            return true;
        }
    }
    return false;
}

static List nodes_to_check(Sight *sight, Number process, const char *activity_id) {
    bool hides = sight && sight_find(sight, process) &&
                 (!sight_shows(sight, process) || sight_hidden(sight, process).count);
    return hides && activity_id ? nodes_through_versions(sight, process, activity_id) : (List){0};
}

static const char *without_expressions(Arena *arena, const char *name) {
    GString *text = arena_string_buffer(arena);
    int depth = 0;
    for (; *name; name++) {
        if (depth) {
            depth += (*name == '{') - (*name == '}');
        } else if (strchr("$#", *name) && name[1] == '{') {
            g_string_append(text, "…");
            depth = 1;
            name++;
        } else {
            g_string_append_c(text, *name);
        }
    }
    return text->str;
}

const char *task_name_as_seen(Sight *sight, Number process, const char *activity_id,
                              const char *name) {
    LIST_EACH (const Node, node, nodes_to_check(sight, process, activity_id)) {
        if (reads_hidden(sight, process, node->name_expression)) {
            return without_expressions(sight->arena, node->name);
        }
    }
    return name;
}

static bool shows_due_time(Sight *sight, Number process, const char *activity_id) {
    LIST_EACH (const Node, node, nodes_to_check(sight, process, activity_id)) {
        if (reads_hidden(sight, process, node->due_date) ||
            reads_hidden(sight, process, node->time_limit) ||
            reads_hidden(sight, process, node->trigger.timer)) {
            return false;
        }
    }
    return true;
}

const char *business_key_as_seen(Sight *sight, Number process, const char *business_key) {
    return sight_shows_variable(sight, process, BUSINESS_KEY_NAME) ? business_key : NULL;
}

const char *title_as_seen(Sight *sight, Number process, const char *title) {
    return sight_shows_variable(sight, process, TITLE_NAME) ? title : NULL;
}

Task *task_as_seen(Arena *arena, Sight *sight, const Task *task) {
    Task *seen = ARENA_NEW(arena, Task);
    *seen = *task;
    seen->name = task_name_as_seen(sight, task->process, task->activity_id, task->name);
    seen->due_at_ms = shows_due_time(sight, task->process, task->activity_id) ? task->due_at_ms : 0;
    return seen;
}

static void set_text(Arena *arena, Json *view, const char *member, const char *text) {
    if (text != json_get_string(view, member)) {
        json_set(arena, view, member, text ? json_new_string(arena, text) : json_new_null(arena));
    }
}

void redact_task(Sight *sight, Json *task) {
    if (!sight) {
        return;
    }
    Arena *arena = sight->arena;
    Number process = process_in(arena, task, "instanceId");
    const char *activity_id = json_get_string(task, "activityId");
    set_text(arena, task, "name",
             task_name_as_seen(sight, process, activity_id, json_get_string(task, "name")));
    if (!shows_due_time(sight, process, activity_id)) {
        set_text(arena, task, "dueAt", NULL);
    }
    Json *changed = json_get(task, "changedVariables");
    LIST_EACH (Json, name, items_of(arena, changed)) {
        if (!sight_shows_variable(sight, process, json_string(name))) {
            remove_item(changed, name);
        }
    }
}

static void keep_shown(Sight *sight, Json *views) {
    LIST_EACH (Json, view, items_of(sight->arena, views)) {
        if (!sight_shows(sight, process_in(sight->arena, view, "instanceId"))) {
            remove_item(views, view);
        }
    }
}

void redact_tasks(Sight *sight, Json *tasks) {
    if (!sight) {
        return;
    }
    keep_shown(sight, tasks);
    LIST_EACH (Json, task, items_of(sight->arena, tasks)) {
        redact_task(sight, task);
    }
}

static void redact_value(Arena *arena, List hidden, const char *name, Json *holder,
                         const char *member) {
    const Json *value = json_get(holder, member);
    const Json *seen = value_as_seen(arena, hidden, name, value);
    if (seen != value) {
        json_set(arena, holder, member, (Json *)seen);
    }
}

bool redact_change(Arena *arena, List hidden, Json *change) {
    const char *name = json_get_string(change, "name");
    if (!paths_lie_within(hidden, name)) {
        return true;
    }
    redact_value(arena, hidden, name, change, "from");
    redact_value(arena, hidden, name, change, "to");
    return !string_equals(json_print(arena, json_get(change, "from")),
                          json_print(arena, json_get(change, "to")));
}

void redact_instance(Sight *sight, Json *instance) {
    if (!sight) {
        return;
    }
    Arena *arena = sight->arena;
    Number process = process_in(arena, instance, "id");
    Json *variables = json_get(instance, "variables");
    LIST_EACH (Json, variable, items_of(arena, variables)) {
        if (!sight_shows_variable(sight, process, variable->string)) {
            remove_item(variables, variable);
        } else {
            redact_value(arena, sight_hidden(sight, process), variable->string, variables,
                         variable->string);
        }
    }
    set_text(arena, instance, "businessKey",
             business_key_as_seen(sight, process, json_get_string(instance, "businessKey")));
    set_text(arena, instance, "name",
             title_as_seen(sight, process, json_get_string(instance, "name")));
    /* The stored view of a called instance has all its controls, whatever they read. */
    if (process != ROOT_EXECUTION && sight_hidden(sight, process).count) {
        json_remove(instance, "controls");
    }
    redact_tasks(sight, json_get(instance, "tasks"));
    Json *timers = json_get(instance, "timers");
    LIST_EACH (Json, timer, items_of(arena, timers)) {
        if (!shows_due_time(sight, process, json_get_string(timer, "activityId"))) {
            remove_item(timers, timer);
        }
    }
}

Number operation_process(Arena *arena, const Json *operation) {
    const char *task = json_get_string(operation, "taskId");
    JSON_EACH (event, task ? json_get(operation, "events") : NULL) {
        if (string_equals(json_get_string(event, "taskId"), task)) {
            return process_in(arena, event, "instanceId");
        }
    }
    Number commented = (Number)json_get_integer(json_get(operation, "details"), "process");
    return commented ? commented : process_in(arena, operation, "instanceId");
}

/* Records of release 0.1.0 do not say whose a local variable is. It is that of a process in which
 * the operation did something, or with no events of any. */
static bool shows_in_each_process(Sight *sight, const Json *operation, const char *name) {
    const Json *events = json_get(operation, "events");
    bool is_shown = true;
    JSON_EACH (event, events) {
        is_shown &=
            sight_shows_variable(sight, process_in(sight->arena, event, "instanceId"), name);
    }
    LIST_EACH (const SightedProcess, process, json_first(events) ? (List){0} : sight->processes) {
        is_shown &= sight_shows_variable(sight, process->number, name);
    }
    return is_shown;
}

/* The request's own variable of that name is not hidden by this, but a step's is. */
static bool goes_into_hidden(Sight *sight, Number process, const char *name) {
    List hidden = sight_hidden(sight, process);
    LIST_EACH (const Process, model,
               hidden.count ? place_models(sight, sight_find(sight, process)->place) : (List){0}) {
        if (paths_overlap(own_sources(sight->arena, model, hidden), name)) {
            return true;
        }
    }
    return false;
}

static void redact_changes(Sight *sight, Json *operation) {
    Json *changes = json_get(operation, "variableChanges");
    LIST_EACH (Json, change, items_of(sight->arena, changes)) {
        const char *name = json_get_string(change, "name");
        Number process = process_in(sight->arena, change, "instanceId");
        bool is_shown = json_get_bool(change, "local") && !json_get(change, "instanceId")
                            ? shows_in_each_process(sight, operation, name)
                            : sight_shows_variable(sight, process, name);
        is_shown = is_shown &&
                   !(json_get_bool(change, "local") && goes_into_hidden(sight, process, name)) &&
                   redact_change(sight->arena, sight_hidden(sight, process), change);
        if (!is_shown) {
            remove_item(changes, change);
        }
    }
}

/* Whoever is asked again needs to know who sent the request back, and why. */
static bool returns_into_sight(const Json *operation) {
    JSON_EACH (event, json_get(operation, "events")) {
        if (string_equals(json_get_string(event, "type"), "TASK_CREATED")) {
            return string_equals(json_get_string(operation, "action"), "reject");
        }
    }
    return false;
}

bool redact_operation(Sight *sight, Json *operation) {
    if (!sight) {
        return true;
    }
    /* Whole rows and other people's balances, of which the form may show only a part. */
    json_remove(json_get(operation, "details"), "read");
    if (!sight_hides_anything(sight)) {
        return true;
    }
    Arena *arena = sight->arena;
    Number process = operation_process(arena, operation);
    bool is_file = string_equals(json_get_string(operation, "action"), "attach");
    bool is_own = sight->user && string_equals(json_get_string(operation, "actor"), sight->user);
    bool is_shown = is_own || (is_file ? sight_shows_files : sight_shows)(sight, process);
    redact_changes(sight, operation);
    keep_shown(sight, json_get(operation, "events"));
    /* A guess can be tested against the first, and the others may be made from variables. */
    for (const char *const *name =
             PARAMS("dataVersion", "edits", "topic", "decisions", "draws", "controls");
         *name; name++) {
        json_remove(json_get(operation, "details"), *name);
    }
    if (!sight_shows(sight, ROOT_EXECUTION)) {
        json_remove(json_get(operation, "details"), "compensated");
    }
    if (json_get_bool(json_get(operation, "details"), "madeName")) {
        json_remove(json_get(operation, "details"), "message");
        json_remove(json_get(operation, "details"), "signal");
    }
    if (is_shown) {
        return true;
    }
    if (!returns_into_sight(operation)) {
        set_text(arena, operation, "actor", NULL);
        set_text(arena, operation, "via", NULL);
        set_text(arena, operation, "comment", NULL);
    }
    set_text(arena, operation, "taskId", NULL);
    json_set(arena, operation, "details", json_new_object(arena));
    return json_first(json_get(operation, "events")) ||
           json_first(json_get(operation, "variableChanges"));
}
