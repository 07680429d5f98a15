/* Where barriers hold, and from where one may follow. */
#include "engine/analysis/outlook/outlook_graph.h"
#include "engine/definition/model/escalation.h"

bool task_can_pass_itself(const Node *task) {
    const Assignment *assignment = &task->assignment;
    return task->skip_condition || (task->loop && task->loop->tests_before) ||
           task->passes_first_time || assignment->on_self == ON_SELF_PASS ||
           assignment->on_repeat == ON_REPEAT_PASS || assignment->on_nobody == ON_NOBODY_PASS ||
           (assignment->on_nobody == ON_NOBODY_PASS_EMPTY && node_is_countersign(task)) ||
           (task->time_limit && task->on_time_limit == TIME_LIMIT_APPROVE);
}

/* The model of a call may change, and may have barriers. A compensation event bars a return to
 * anywhere between it and a step that it has undone. */
static bool may_be_barrier(const Node *node) {
    bool starts_process = node->kind == NODE_START_EVENT && !node->scope->owner;
    return (node->is_barrier && !starts_process) || node->kind == NODE_CALL_ACTIVITY ||
           node->trigger.kind == TRIGGER_COMPENSATE;
}

static void add_hazard(Point *point, const Node *barrier) {
    point->hazard = point->hazard ? point->hazard : barrier;
}

/* A step that is cut off by its boundary event may already have passed its barrier. */
static void add_hazard_after(Outlook *outlook, const Node *step, const Node *barrier) {
    add_hazard(outlook_finish(outlook, step), barrier);
    LIST_EACH (const Node, event, step->boundary_events) {
        add_hazard(outlook_entry(outlook, event), barrier);
    }
}

static void mark_barrier(Outlook *outlook, const Node *node) {
    add_hazard_after(outlook, node, node);
    if (node->is_barrier && !task_can_pass_itself(node) && !node_is_gateway(node) &&
        (!node->multi_instance || node_is_countersign(node))) {
        outlook_finish(outlook, node)->barrier = node;
    }
    for (const Node *inner = node; inner; inner = inner->scope->owner) {
        const Node *owner = inner->scope->owner;
        if (node_repeats(inner)) {
            add_hazard(outlook_entry(outlook, inner),
                       node); /* by another signer, element or pass */
        }
        if (owner && inner->kind == NODE_EVENT_SUB_PROCESS && node_starts_side_path(inner)) {
            add_hazard(outlook_entry(outlook, owner), node);
        }
        if (owner && !outlook_finish(outlook, owner)->is_one_path) {
            add_hazard(outlook_finish(outlook, owner), node);
        }
        LIST_EACH (const Node, event, owner ? owner->boundary_events : (List){0}) {
            add_hazard(outlook_entry(outlook, event), node);
        }
    }
}

/* Undoing a host undoes its side paths too. */
static void mark_hosts_of_side_paths(Outlook *outlook) {
    Arena *arena = outlook->arena;
    const Node **leads_to = ARENA_ARRAY(arena, const Node *, 2 * outlook->process->all_nodes.count);
    List pending = {0};
    LIST_EACH (Point, point, outlook->ordered) {
        leads_to[point->index] = point->hazard;
        if (point->hazard) {
            list_append(arena, &pending, point);
        }
    }
    for (size_t i = 0; i < pending.count; i++) {
        const Point *point = pending.items[i];
        if (point->node->host && node_starts_side_path(point->node) &&
            (point->is_finish || leads_to[point->index + 1])) {
            add_hazard(outlook_entry(outlook, point->node->host), leads_to[point->index]);
        }
        bool stays_in_scope = !point_finishes_scope(point) || point->may_be_aside;
        LIST_EACH (Point, earlier, stays_in_scope ? point->before : (List){0}) {
            if (!leads_to[earlier->index]) {
                leads_to[earlier->index] = leads_to[point->index];
                list_append(arena, &pending, earlier);
            }
        }
    }
}

/* Undoing a throw undoes the side path that it has started, here or in a caller. */
static void mark_escalations(Outlook *outlook) {
    const Node *barrier = NULL;
    LIST_EACH (const Node, node, outlook->process->all_nodes) {
        barrier = !barrier && may_be_barrier(node) ? node : barrier;
    }
    LIST_EACH (const Node, node, outlook->process->all_nodes) {
        const Node *catcher = node_escalates(node) ? escalation_catcher(node) : NULL;
        if (node_escalates(node) && (!catcher || (barrier && !catcher->trigger.is_interrupting))) {
            mark_barrier(outlook, node);
        }
    }
}

void outlook_mark_barriers(Outlook *outlook) {
    LIST_EACH (const Node, node, outlook->process->all_nodes) {
        if (may_be_barrier(node)) {
            mark_barrier(outlook, node);
        }
    }
    mark_escalations(outlook);
    mark_hosts_of_side_paths(outlook);
}
