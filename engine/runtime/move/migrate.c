/* Moves a running request to a newer version of its model. Tokens, tasks and timers stay as they
 * are, at the nodes with the same ids or at those that the mapping names. Closed visits keep their
 * version, so a reject reaches none of them but the initiator's. */
#include <string.h>

#include "engine/definition/model/compensation.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/move/move.h"
#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType NOT_NEWER = {
    "migration_not_newer",
    ERROR_REFUSED,
    {"“{definitionId}” is no newer version of this request's process.",
     "“{definitionId}”不是此申请所属流程的更新版本。"},
    {"Publish a new version, and name that.", "请先发布新版本，再迁移到该版本。"}};

static const ErrorType MAPPING_UNKNOWN = {
    "mapping_invalid",
    ERROR_REFUSED,
    {"The mapping from “{from}” to “{to}” names an id that its version does not have.",
     "从“{from}”到“{to}”的映射包含对应版本中不存在的 id。"},
    {"Map ids of the old version to ids of the new one.",
     "请把旧版本中的 id 映射到新版本中的 id。"}};

static const ErrorType STRANDED = {
    "migration_strands_token",
    ERROR_REFUSED,
    {"The request is at “{step}” ({activityId}), and the new version has no such place.",
     "申请当前位于“{step}”（{activityId}），而新版本中没有对应的位置。"},
    {"Map it to a step of the same kind in the same sub-process, or move the request first.",
     "请把它映射到同一子流程中的同类节点，或先调整该申请的位置。"}};

static const char *mapped_id(const Run *run, const char *id) {
    const char *mapped = json_get_string(run->command->migrate.mapping, id);
    return mapped ? mapped : id;
}

static bool has_element(const Process *process, const char *id) {
    return process_find_node(process, id) || process_find_flow(process, id);
}

/* What the finished instances have given cannot be collected afterwards. */
static bool collects_more(const Execution *group, const Node *newer) {
    bool has_finished_some = group->kind == EXECUTION_GROUP && group->tally.completed;
    LIST_EACH (const Gathering, wanted,
               has_finished_some ? newer->multi_instance->gatherings : (List){0}) {
        bool is_known = false;
        LIST_EACH (const Gathering, old, group->node->multi_instance->gatherings) {
            is_known |= string_equals(old->target, wanted->target);
        }
        if (!is_known) {
            return true;
        }
    }
    return false;
}

static bool is_alike(const Node *old, const Node *newer) {
    const MultiInstance *old_group = old->multi_instance;
    const MultiInstance *new_group = newer->multi_instance;
    bool groups_agree = old_group && new_group
                            ? old_group->is_sequential == new_group->is_sequential
                            : old_group == new_group;
    return old->kind == newer->kind && old->trigger.kind == newer->trigger.kind && groups_agree;
}

/* The events that an execution listens for. */
static List events_of(Run *run, const Execution *execution) {
    List events = {0};
    const Node *node = execution->node;
    if (node && !execution->seat && execution->kind != EXECUTION_AT_JOIN) {
        list_append_all(run->arena, &events, node->boundary_events);
    }
    LIST_EACH (const Flow, flow,
               node && node->kind == NODE_EVENT_GATEWAY ? node->outgoing : (List){0}) {
        list_append(run->arena, &events, flow->target);
    }
    const Scope *body =
        execution->is_cut_short || execution->is_held ? NULL : execution_body(execution);
    LIST_EACH (const Node, handler, body ? body->event_sub_processes : (List){0}) {
        list_append_all(run->arena, &events, handler->body->start_events);
    }
    return events;
}

static bool fits_under_parent(Run *run, const Execution *execution, const Node *node) {
    const Execution *parent = execution->parent;
    if (execution->kind == EXECUTION_LISTENER) {
        return list_contains(events_of(run, parent), node);
    }
    return execution->seat ? parent->node == node : execution_body(parent) == node->scope;
}

/* By its id or, where a flow was drawn anew, by the node that it comes from. */
static const Flow *flow_into(Run *run, const Execution *token, const Node *join) {
    const Flow *old = process_find_flow(token->definition->process, token->arrival.flow_id);
    const Flow *found = NULL;
    LIST_EACH (const Flow, flow, join->incoming) {
        if (string_equals(flow->id, mapped_id(run, old->id))) {
            return flow;
        }
        found = string_equals(flow->source->id, mapped_id(run, old->source->id)) ? flow : found;
    }
    return found;
}

static void migrate_tasks(Run *run, Execution *step, const Node *old) {
    const Node *node = step->node;
    Round *round = execution_asks_people(step) ? run_round(run, step->visit->round) : NULL;
    if (!round) {
        return;
    }
    round->definition_id = step->definition->id;
    round->activity_id = node->id;
    round->name = node->name;
    run_save_round(run, round);
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        task->definition_id = step->definition->id;
        task->activity_id = node->id;
        task->name = string_equals(task->name, old->name) ? node->name : task->name;
        run_save_task(run, task);
    }
}

/* A place ends with the call of this process that it lies in, if any, or else begins with its
 * node: see execution_place. */
static const char *mapped_place(Run *run, const char *place) {
    const char *call = g_strrstr(place, " @");
    const char *id = call ? call + 2 : place;
    int length = (int)strcspn(id, " ");
    return arena_printf(run->arena, "%.*s%s%s", (int)(id - place), place,
                        mapped_id(run, arena_printf(run->arena, "%.*s", length, id)), id + length);
}

static int64_t latest_round(const Json *count) {
    return json_integer(cJSON_GetArrayItem(count, 1));
}

/* Where two places become one, the one with the later round wins. */
static Json *by_mapped_place(Run *run, const Json *by_place) {
    Json *mapped = json_new_object(run->arena);
    JSON_EACH (member, by_place) {
        const char *place = mapped_place(run, member->string);
        const Json *other = json_get(mapped, place);
        if (!other || latest_round(member) > latest_round(other)) {
            json_set(run->arena, mapped, place, json_copy(run->arena, member));
        }
    }
    return mapped;
}

static void migrate_places(Run *run, const Definition *old) {
    Arena *arena = run->arena;
    Execution *root = run->instance->root;
    const Node *start = old->process->scope.start;
    const Node *new_start = root->definition->process->scope.start;
    const Json *starts = start && new_start ? json_get(root->round_counts, start->id) : NULL;
    root->round_counts = by_mapped_place(run, root->round_counts);
    if (starts && !json_get(root->round_counts, new_start->id)) {
        json_put_copy(arena, root->round_counts, new_start->id, starts);
    }
    /* The request's page finds its form there. */
    ProcessState *state = root->process_state;
    const char *started_at =
        state->start_activity_id ? mapped_id(run, state->start_activity_id) : NULL;
    const Node *same_start =
        started_at ? process_find_node(root->definition->process, started_at) : NULL;
    if (same_start || new_start) {
        state->start_activity_id = (same_start ? same_start : new_start)->id;
    }
    LIST_EACH (Execution, step, execution_subtree(arena, root)) {
        if (execution_asks_people(step) && step->visit->place) {
            step->visit->place = execution_place(arena, step);
        }
    }
    const Json *objections = json_get(run->instance->approvals, "objections");
    if (objections) {
        json_set(arena, run->instance->approvals, "objections", by_mapped_place(run, objections));
    }
    if (run->instance->chosen_people) {
        run->instance->chosen_people = by_mapped_place(run, run->instance->chosen_people);
    }
}

/* An effect keeps the handler of its own version. */
static void migrate_effects(Run *run) {
    List effects = list_copy(run->arena, run->instance->effects);
    LIST_EACH (const Execution, undoing, run->instance->root->undoings) {
        list_append(run->arena, &effects, undoing->effect);
    }
    LIST_EACH (Effect, effect, effects) {
        if (effect->process == ROOT_EXECUTION) {
            effect->present_id = mapped_id(run, effect->present_id);
        }
    }
}

/* For initiators_step_by_now. */
static void remember_mapping(Run *run, const Definition *old) {
    Arena *arena = run->arena;
    Json *renamed = approvals_part(run, "renamed");
    json_set(arena, renamed, old->id, json_new_object(arena));
    JSON_EACH (version, renamed) {
        JSON_EACH (pair, json_copy(arena, version)) {
            json_set(arena, version, pair->string,
                     json_new_string(arena, mapped_id(run, json_string(pair))));
        }
        JSON_EACH (pair, run->command->migrate.mapping) {
            if (!json_get(version, pair->string)) {
                json_put_copy(arena, version, pair->string, pair);
            }
        }
    }
}

/* A timer keeps its time, and a job its worker. Only a wait whose row would be wrong is renewed. */
static void migrate_wait(Run *run, Execution *execution, const Node *old) {
    const Wait *wait = list_first(execution->waits);
    const Node *node = execution->node;
    bool is_subscription = wait && (wait->kind == WAIT_MESSAGE || wait->kind == WAIT_SIGNAL);
    if (is_subscription &&
        (!string_equals(old->trigger.name_expression ? old->trigger.name : wait->name,
                        node->trigger.name) ||
         !string_equals(wait->correlation_key, trigger_correlation_key(run, execution)))) {
        wait_remove(run, execution, wait, "migrate");
        trigger_wait(run, execution);
    } else if (wait && !string_equals(old->id, node->id)) {
        wait_remove(run, execution, wait, "migrate");
        wait_add(run, execution, *wait);
    }
}

static void migrate_execution(Run *run, Execution *execution, List old_events);

static void migrate_child(Run *run, Execution *child) {
    const Definition *definition = run->command->migrate.definition;
    const Node *old = child->node;
    const Node *node = process_find_node(definition->process, mapped_id(run, old->id));
    bool fits = node && !node_lies_in_handler(node) && is_alike(old, node) &&
                !collects_more(child, node) && fits_under_parent(run, child, node);
    const Flow *flow = fits && child->kind == EXECUTION_AT_JOIN && node_is_join(node)
                           ? flow_into(run, child, node)
                           : NULL;
    if (!fits && child->kind == EXECUTION_LISTENER) {
        execution_remove(run, child, "migrate");
        return;
    }
    if (!fits || (child->kind == EXECUTION_AT_JOIN && !flow)) {
        run_fail(run, &STRANDED, PARAMS("step", node_label(old), "activityId", old->id));
        return;
    }
    List old_events = events_of(run, child);
    child->node = node;
    child->arrival.flow_id = flow ? flow->id : NULL;
    if (child->kind == EXECUTION_TOKEN && !child->is_held) {
        step_variables_open(run, child);
    }
    migrate_execution(run, child, old_events);
    migrate_tasks(run, child, old);
    migrate_wait(run, child, old);
}

/* A timer that has already fired is not set again. */
static void arm_new_events(Run *run, Execution *execution, List old_events) {
    List events = events_of(run, execution);
    LIST_EACH (const Node, old, old_events) {
        const Node *node =
            process_find_node(execution->definition->process, mapped_id(run, old->id));
        if (node && is_alike(old, node) && list_contains(events, node)) {
            list_remove(&events, node);
        }
    }
    listeners_arm(run, execution, events);
}

static void migrate_execution(Run *run, Execution *execution, List old_events) {
    execution->definition = run->command->migrate.definition;
    if (!execution->parent) {
        record_write(run, execution, (Write){.computes_all = true, .is_unchecked = true});
    }
    if (execution->visit) {
        execution->visit->definition_id = execution->definition->id;
        execution->visit->node_id = execution->node ? execution->node->id : NULL;
    }
    LIST_EACH (Execution, child, list_copy(run->arena, execution->children)) {
        if (child->kind != EXECUTION_PROCESS && !run_failed(run)) {
            migrate_child(run, child);
        }
    }
    if (run_failed(run)) {
        return;
    }
    arm_new_events(run, execution, old_events);
    if (execution_body(execution) && !execution->is_held) {
        move_check_scope(run, execution);
    }
}

/* Of Execution: the steps that the mapping turns into other ones, which for a control open now. */
static List steps_mapped_away(Run *run) {
    Execution *root = run->instance->root;
    List steps = {0};
    LIST_EACH (Execution, step, execution_subtree(run->arena, root)) {
        bool is_open = step->node && step->kind != EXECUTION_LISTENER &&
                       step->kind != EXECUTION_AT_JOIN && step->parent &&
                       step->parent->node != step->node && !execution_undoing(step);
        if (is_open && execution_process(step) == root &&
            !string_equals(mapped_id(run, step->node->id), step->node->id)) {
            list_append(run->arena, &steps, step);
        }
    }
    return steps;
}

void migrate_instance(Run *run) {
    Execution *root = run->instance->root;
    const Definition *old = root->definition;
    const Definition *newer = run->command->migrate.definition;
    if (!string_equals(old->process->key, newer->process->key) || newer->version <= old->version) {
        run_fail(run, &NOT_NEWER, PARAMS("definitionId", newer->id));
    }
    JSON_EACH (pair, run->command->migrate.mapping) {
        if (!has_element(old->process, pair->string) ||
            !has_element(newer->process, json_string(pair))) {
            run_fail(run, &MAPPING_UNKNOWN, PARAMS("from", pair->string, "to", json_string(pair)));
        }
    }
    if (run_failed(run)) {
        return;
    }
    json_put_integer(run->arena, run_details(run), "fromVersion", old->version);
    json_put_integer(run->arena, run_details(run), "toVersion", newer->version);
    json_put_copy(run->arena, run_details(run), "mapping", run->command->migrate.mapping);
    json_remove(run->instance->approvals, "carry");
    List mapped = steps_mapped_away(run);
    migrate_execution(run, root, events_of(run, root));
    if (!run_failed(run)) {
        migrate_places(run, old);
        migrate_effects(run);
        remember_mapping(run, old);
        controls_follow_migration(run);
        LIST_EACH (const Execution, step, mapped) {
            controls_judge(run, root, step->node);
        }
    }
}
