/* Moves a running request to a newer version of its model. Tokens, tasks and timers stay as they
 * are, at the nodes with the same ids or at those that the mapping names. Closed visits keep their
 * version, which makes them barriers. */
#include "engine/behaviour/behaviour.h"
#include "engine/move/move.h"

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
    const char *mapped = json_get_string(run->command->mapping, id);
    return mapped ? mapped : id;
}

static bool has_element(const Process *process, const char *id) {
    return process_find_node(process, id) || process_find_flow(process, id);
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
    const Scope *body = execution->is_cut_short ? NULL : execution_body(execution);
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
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        task->definition_id = step->definition->id;
        task->activity_id = node->id;
        task->name = string_equals(task->name, old->name) ? node->name : task->name;
        run_save_task(run, task);
    }
    if (execution_asks_people(step) && !string_equals(old->id, node->id)) {
        const char *place = execution_place(run->arena, step);
        Json *counts = run->instance->root->round_counts;
        const Json *count = json_get(counts, step->visit->place ? step->visit->place : old->id);
        json_set(run->arena, counts, place, json_copy(run->arena, count));
        step->visit->place = step->visit->place ? place : NULL;
    }
}

/* A timer keeps its time, and a job its worker. Only a wait whose row would be wrong is renewed. */
static void migrate_wait(Run *run, Execution *execution, const Node *old) {
    const Wait *wait = list_first(execution->waits);
    const Node *node = execution->node;
    bool is_subscription = wait && (wait->kind == WAIT_MESSAGE || wait->kind == WAIT_SIGNAL);
    if (is_subscription &&
        (!string_equals(wait->name, node->trigger.name) ||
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
    const Definition *definition = run->command->definition;
    const Node *old = child->node;
    const Node *node = process_find_node(definition->process, mapped_id(run, old->id));
    bool fits = node && is_alike(old, node) && fits_under_parent(run, child, node);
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
    execution->definition = run->command->definition;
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
    if (execution_body(execution)) {
        move_check_scope(run, execution);
    }
}

void migrate_instance(Run *run) {
    Execution *root = run->instance->root;
    const Definition *old = root->definition;
    const Definition *newer = run->command->definition;
    if (!string_equals(old->process->key, newer->process->key) || newer->version <= old->version) {
        run_fail(run, &NOT_NEWER, PARAMS("definitionId", newer->id));
    }
    JSON_EACH (pair, run->command->mapping) {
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
    json_put_copy(run->arena, run_details(run), "mapping", run->command->mapping);
    json_remove(run->instance->approvals, "carry");
    migrate_execution(run, root, events_of(run, root));
}
