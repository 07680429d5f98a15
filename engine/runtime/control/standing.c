/* Which approvals stand. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/value_key.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/reject/history.h"

Json *controls_kept(const Execution *process, const char *part) {
    return json_get(process->process_state->controls, part);
}

static Json *kept_part(Run *run, const Execution *process, const char *name,
                       Json *(*make)(Arena *)) {
    ProcessState *state = process->process_state;
    state->controls = state->controls ? state->controls : json_new_object(run->arena);
    Json *part = json_get(state->controls, name);
    return part ? part : json_put(run->arena, state->controls, name, make(run->arena));
}

void controls_keep(Run *run, const Execution *process, const char *part, const char *key,
                   Json *value) {
    json_set(run->arena, kept_part(run, process, part, json_new_object), key, value);
}

const char *controls_mark(Run *run, const Execution *process, const char *path) {
    Arena *arena = run->arena;
    const char *name = path_variable(arena, path);
    const Json *value = NULL;
    LIST_EACH (Variable, variable, process->variables) {
        if (string_equals(variable->name, name)) {
            value = variable_value(run->world, variable, run->error);
        }
    }
    List keys = {0};
    LIST_EACH (const Json, part,
               json_is_null(value) ? (List){0}
                                   : values_at(arena, path, name, value_unfolded(arena, value))) {
        list_append(arena, &keys, value_key(arena, part));
    }
    const char *text = json_print(arena, json_new_strings(arena, keys));
    return arena_own(arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), g_free);
}

static bool is_named(const Process *process, const Node *step) {
    LIST_EACH (const Control, control, process->controls) {
        if (control_names_step(control, step)) {
            return true;
        }
    }
    return false;
}

static Json *marks_now(Run *run, const Execution *step) {
    Json *marks = json_new_object(run->arena);
    LIST_EACH (const Control, control, step->definition->process->controls) {
        LIST_EACH (const char, path,
                   list_contains(control->approved_by, step->node) ? control->covers : (List){0}) {
            if (!json_get(marks, path)) {
                json_put_string(run->arena, marks, path,
                                controls_mark(run, execution_process(step), path));
            }
        }
    }
    return marks;
}

/* A program reports the decision of whoever holds the task. A person decides for themselves. */
static const char *approver_of(const Run *run, const Task *task) {
    const Actor *actor = &run->command->actor;
    bool is_own = actor->user && !actor_has(actor, POWER_REPORT_DECISIONS) && !run->is_prediction;
    return is_own ? actor->user : task->assignee;
}

static Json *approval_new(Arena *arena, const char *user, int64_t at_ms) {
    Json *approval = params_to_json(arena, PARAMS("user", user));
    json_put_time(arena, approval, "at", at_ms);
    return approval;
}

/* A task that was approved before its step had a control says who gave it, but not on what. */
static Json *add_standing(Run *run, const Execution *process, const Visit *visit, const Task *task,
                          const char *step) {
    Arena *arena = run->arena;
    Json *approval = task->given ? json_copy(arena, task->given)
                                 : approval_new(arena, task->assignee, task->ended_at_ms);
    const char *user = json_get_string(approval, "user");
    if (!user || instance_is_from(run->instance, user)) {
        return NULL;
    }
    json_put_string(arena, approval, "activityId", step);
    json_put_integer(arena, approval, "visit", visit->number);
    json_put_bool(arena, approval, "carried", task->decision == DECISION_CARRIED);
    return json_append(arena, kept_part(run, process, "approvals", json_new_array), approval);
}

void controls_note_approval(Run *run, Execution *step, Task *task) {
    if (!is_named(step->definition->process, step->node)) {
        return;
    }
    if (task->decision == DECISION_APPROVED) {
        const char *user = approver_of(run, task);
        if (!run->is_prediction && !controls_check_person(run, step, user)) {
            return;
        }
        task->given = approval_new(run->arena, user, run->world->now_ms);
        json_put(run->arena, task->given, "marks", marks_now(run, step));
    }
    const Json *approval =
        add_standing(run, execution_process(step), step->visit, task, step->node->id);
    if (approval) {
        controls_clear_open_tasks(run, step, json_get_string(approval, "user"));
    }
}

void controls_note_passed(Run *run, const Execution *step) {
    JSON_EACH (approval, controls_kept(execution_process(step), "approvals")) {
        if (json_get_integer(approval, "visit") == step->visit->number) {
            json_set(run->arena, approval, "passed", json_new_bool(run->arena, true));
        }
    }
}

static void drop_approvals(const Execution *process, const char *member, const Json *value) {
    Json *approvals = controls_kept(process, "approvals");
    for (Json *approval = json_first(approvals), *next = NULL; approval; approval = next) {
        next = approval->next;
        if (json_equals(json_get(approval, member), value)) {
            cJSON_DetachItemViaPointer(approvals, approval);
        }
    }
}

void controls_undo(Run *run, const Visit *visit) {
    const Execution *process =
        visit->round ? instance_find_execution(run->instance, visit->process) : NULL;
    if (process && process->process_state->controls) {
        drop_approvals(process, "visit", json_new_integer(run->arena, visit->number));
    }
}

/* In a drawn loop each step leads to every other, so there the one nearer the start is earlier. */
static bool comes_first(Arena *arena, const Node *target, const Node *step) {
    if (!list_contains(nodes_ahead(arena, list_of_one(arena, target), NULL), step)) {
        return false;
    }
    List until_target = nodes_ahead(arena, step->scope->process->scope.start_events, target);
    const Node *first = NULL;
    LIST_EACH (const Node, node, until_target) {
        first = first || (node != target && node != step) ? first : node;
    }
    return first == target ||
           !list_contains(nodes_ahead(arena, list_of_one(arena, step), NULL), target);
}

void controls_follow_move(Run *run, const Execution *process, List targets) {
    Arena *arena = run->arena;
    List ids = {0};
    JSON_EACH (approval, controls_kept(process, "approvals")) {
        strings_add_once(arena, &ids, json_get_string(approval, "activityId"));
    }
    LIST_EACH (const char, id, ids) {
        const Node *step = process_find_node(process->definition->process, id);
        LIST_EACH (const Node, target, step ? targets : (List){0}) {
            if (comes_first(arena, target, step)) {
                drop_approvals(process, "activityId", json_new_string(arena, id));
            }
        }
    }
}

static const char *id_by_now(const Run *run, const Visit *visit) {
    const Json *renamed =
        json_get(json_get(run->instance->approvals, "renamed"), visit->definition_id);
    const char *id = json_get_string(renamed, visit->node_id);
    return id ? id : visit->node_id;
}

static void take_up(Run *run, const Visit *visit) {
    const Execution *root = run->instance->root;
    LIST_EACH (const Task, task, run_round_tasks(run, visit->round)) {
        bool is_approval =
            task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED;
        Json *approval =
            is_approval ? add_standing(run, root, visit, task, id_by_now(run, visit)) : NULL;
        if (approval) {
            json_put_bool(run->arena, approval, "passed", visit->end == VISIT_APPROVED);
        }
    }
}

void controls_follow_migration(Run *run) {
    const Execution *root = run->instance->root;
    const Process *process = root->definition->process;
    GHashTable *known = arena_pointer_map(run->arena);
    JSON_EACH (approval, controls_kept(root, "approvals")) {
        const Json *id =
            json_get(run->command->migrate.mapping, json_get_string(approval, "activityId"));
        if (id) {
            json_set(run->arena, approval, "activityId", json_copy(run->arena, id));
        }
        g_hash_table_add(known, NUMBER_KEY(json_get_integer(approval, "visit")));
    }
    const History *history = process->controls.count ? history_load(run) : NULL;
    for (size_t i = history ? history->waypoints.count : 0; i-- > 0;) {
        const Visit *visit = ((const Waypoint *)history->waypoints.items[i])->visit;
        /* The trail does not say what a move went back over, so nothing before one is taken up. */
        if (visit->role == VISIT_MOVE) {
            return;
        }
        bool is_new = visit->round && visit->process == root->number &&
                      visit->end != VISIT_CANCELLED &&
                      !g_hash_table_contains(known, NUMBER_KEY(visit->number));
        if (is_new && is_named(process, process_find_node(process, id_by_now(run, visit)))) {
            take_up(run, visit);
        }
    }
}
