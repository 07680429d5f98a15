#include "engine/analysis/soundness/token_rules.h"

#include "engine/definition/model/escalation.h"
#include "engine/definition/model/exits.h"

/* A drawing that is not meant to run often leaves its conditions unwritten. */
static bool is_conditional(const Flow *flow) {
    const Node *node = flow->source;
    bool implies_conditions = node->kind == NODE_INCLUSIVE_GATEWAY || node->default_flow;
    return flow->condition || (implies_conditions && !node->scope->process->is_executable);
}

const LeaveMode *node_leave_modes(Arena *arena, const Node *node) {
    LeaveMode *modes = ARENA_ARRAY(arena, LeaveMode, node->outgoing.count);
    if (node_takes_one_flow(node)) {
        return modes;
    }
    bool always_takes_one = false;
    LIST_EACH (const Flow, flow, node->outgoing) {
        always_takes_one |= flow != node->default_flow && !is_conditional(flow);
    }
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        if (node->kind == NODE_PARALLEL_GATEWAY) {
            modes[i] = LEAVE_ALWAYS;
        } else if (flow == node->default_flow) {
            modes[i] = always_takes_one ? LEAVE_NEVER : LEAVE_ALONE;
        } else {
            modes[i] = is_conditional(flow) ? LEAVE_OPTIONAL : LEAVE_ALWAYS;
        }
    }
    return modes;
}

bool node_ends_scope(const Node *node) {
    return node->kind == NODE_END_EVENT &&
           (node->trigger.kind == TRIGGER_TERMINATE || node->trigger.kind == TRIGGER_CANCEL ||
            escalation_ends_scope(node) || node->trigger.kind == TRIGGER_ERROR);
}

List scope_entries(Arena *arena, const Scope *scope) {
    if (scope->start_events.count) {
        return scope->start_events;
    }
    List entries = {0};
    LIST_EACH (const Node, node, scope->nodes) {
        if (!node->incoming.count && !node->host && !node->is_handler &&
            node->kind != NODE_EVENT_SUB_PROCESS) {
            list_append(arena, &entries, node);
        }
    }
    return entries;
}

List scope_beginnings(Arena *arena, const Scope *scope, bool with_side_paths) {
    List beginnings = list_copy(arena, scope_entries(arena, scope));
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        if (handler->boundary_events.count &&
            (with_side_paths || !node_starts_side_path(handler))) {
            list_append(arena, &beginnings, handler);
        }
    }
    return beginnings;
}

List node_successors(Arena *arena, const Node *node) {
    List successors = {0};
    LIST_EACH (const Flow, flow, node->outgoing) {
        list_append(arena, &successors, flow->target);
    }
    list_append_all(arena, &successors, node->boundary_events);
    return successors;
}

List node_predecessors(Arena *arena, const Node *node) {
    List predecessors = {0};
    LIST_EACH (const Flow, flow, node->incoming) {
        list_append(arena, &predecessors, flow->source);
    }
    if (node->host) {
        list_append(arena, &predecessors, node->host);
    }
    return predecessors;
}

static void reach(Arena *arena, const Node *node, bool *is_reached, List *pending) {
    if (!is_reached[node->index]) {
        is_reached[node->index] = true;
        list_append(arena, pending, node);
    }
}

bool *nodes_reached(Arena *arena, const Scope *scope, List from, bool follows_side_paths) {
    bool *is_reached = ARENA_ARRAY(arena, bool, scope->nodes.count);
    List pending = {0};
    LIST_EACH (const Node, node, from) {
        reach(arena, node, is_reached, &pending);
    }
    for (size_t i = 0; i < pending.count; i++) {
        const Node *node = pending.items[i];
        LIST_EACH (const Flow, flow, node->outgoing) {
            reach(arena, flow->target, is_reached, &pending);
        }
        LIST_EACH (const Node, event, node->boundary_events) {
            if (follows_side_paths || !node_starts_side_path(event)) {
                reach(arena, event, is_reached, &pending);
            }
        }
    }
    return is_reached;
}

const bool *nodes_reached_avoiding(Arena *arena, List from, const Node *avoided) {
    bool *is_reached = ARENA_ARRAY(arena, bool, avoided->scope->nodes.count);
    List pending = list_copy(arena, from);
    for (size_t i = 0; i < pending.count; i++) {
        const Node *node = pending.items[i];
        if (node != avoided && !is_reached[node->index]) {
            is_reached[node->index] = true;
            list_append_all(arena, &pending, node_successors(arena, node));
        }
    }
    return is_reached;
}

static bool has_interrupting_event(List events) {
    LIST_EACH (const Node, event, events) {
        if (event->trigger.is_interrupting && event->trigger.kind != TRIGGER_CANCEL &&
            event->trigger.kind != TRIGGER_ESCALATION && event->trigger.kind != TRIGGER_ERROR) {
            return true;
        }
    }
    return false;
}

bool scope_can_be_interrupted(const Scope *scope) {
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        if (has_interrupting_event(handler->body->start_events)) {
            return true;
        }
    }
    return scope->owner && has_interrupting_event(scope->owner->boundary_events);
}
