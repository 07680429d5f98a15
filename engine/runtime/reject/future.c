/* Which visits an undo takes with it, and whether it may. */
#include "engine/definition/model/join_rule.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/reject/undo.h"

static const bool *blockers_when_it_fired(Arena *arena, const Waypoint *join) {
    List incoming = join->node->incoming;
    bool *is_filled = ARENA_ARRAY(arena, bool, incoming.count);
    for (size_t i = 0; i < incoming.count; i++) {
        const Flow *flow = incoming.items[i];
        LIST_EACH (const Input, input, join->visit->inputs) {
            is_filled[i] |= string_equals(input->flow_id, flow->id);
        }
    }
    return inclusive_join_blockers(arena, join->node, is_filled);
}

/* An inclusive join stopped waiting because tokens left its reach. It follows those visits too. */
static bool had_waited_for_any(Arena *arena, const Waypoint *join, List undone) {
    if (!waypoint_is(join, NODE_INCLUSIVE_GATEWAY) || !node_is_join(join->node)) {
        return false;
    }
    /* A token that was moved onto it came by no flow, and did not wait. */
    if (!((const Input *)list_first(join->visit->inputs))->flow_id) {
        return false;
    }
    const bool *blocks = blockers_when_it_fired(arena, join);
    LIST_EACH (const Waypoint, earlier, undone) {
        if (earlier->scope == join->scope && earlier->node &&
            earlier->node->scope == join->node->scope && blocks[earlier->node->index]) {
            return true;
        }
    }
    return false;
}

const bool *future_of(const History *history, List targets) {
    Arena *arena = history->run->arena;
    bool *is_undone = history_flags(history);
    LIST_EACH (const Waypoint, target, targets) {
        is_undone[target->index] = true;
    }
    g_autoptr(GPtrArray) undone = g_ptr_array_new_null_terminated(16, NULL, true);
    LIST_EACH (Waypoint, waypoint, history->waypoints) {
        bool *flag = &is_undone[waypoint->index];
        LIST_EACH (const Waypoint, input, waypoint->inputs) {
            *flag |= is_undone[input->index];
        }
        if (waypoint->visit->raised_by) {
            const Waypoint *thrower = history_find(history, waypoint->visit->raised_by);
            *flag |= thrower && is_undone[thrower->index];
        }
        List earlier = {undone->pdata, undone->len, undone->len};
        *flag = *flag || (earlier.count && had_waited_for_any(arena, waypoint, earlier));
        if (*flag) {
            g_ptr_array_add(undone, waypoint);
        }
    }
    return is_undone;
}

static bool can_be_entered(const Waypoint *scope) {
    if (scope->execution) {
        /* A call's tokens lie in the called instance. */
        LIST_EACH (const Execution, child, scope->execution->children) {
            if (child->kind == EXECUTION_PROCESS && child->is_cut_short) {
                return false;
            }
        }
        return !scope->execution->is_cut_short;
    }
    return waypoint_is(scope, NODE_SUB_PROCESS) && !node_repeats(scope->node) &&
           !scope->node->handler && scope->visit->end == VISIT_PASSED;
}

/* Whether it lies on a path that has left an interrupting event sub-process by a boundary event. */
static bool follows_handler(const History *history, const Waypoint *step) {
    if (!step->node || !step->node->scope->event_sub_processes.count) {
        return false;
    }
    const bool *is_ancestor = history_ancestors(history, step);
    LIST_EACH (const Waypoint, earlier, history->waypoints) {
        if (is_ancestor[earlier->index] && earlier->scope == step->scope &&
            waypoint_is(earlier, NODE_EVENT_SUB_PROCESS) && !node_starts_side_path(earlier->node)) {
            return true;
        }
    }
    return false;
}

static Hindrance scope_hindrance(const History *history, const Waypoint *target) {
    const Waypoint *inner = target;
    for (const Waypoint *scope = target->scope; scope; inner = scope, scope = scope->scope) {
        /* An interrupting event sub-process is what goes on in a scope that it has cut short. */
        bool is_handler = scope->execution && waypoint_is(inner, NODE_EVENT_SUB_PROCESS);
        if (!is_handler && !can_be_entered(scope) &&
            !(scope->execution && follows_handler(history, inner))) {
            return (Hindrance){OBSTACLE_FINISHED_SCOPE, scope->node};
        }
    }
    return (Hindrance){0};
}

static Hindrance move_hindrance(const Waypoint *move, const bool *is_undone) {
    bool took_other_tokens = false;
    LIST_EACH (const Waypoint, input, move->inputs) {
        took_other_tokens |= !is_undone[input->index];
    }
    return (Hindrance){
        move->visit->is_barrier || took_other_tokens ? OBSTACLE_MOVED : OBSTACLE_NONE, NULL};
}

/* That step would stand, while what it did is gone. */
static bool has_compensated_what_stands(const History *history, const Waypoint *event,
                                        const bool *is_undone) {
    LIST_EACH (const Input, compensated, event->visit->compensated) {
        const Waypoint *step = history_find(history, compensated->visit);
        if (step && !is_undone[step->index]) {
            return true;
        }
    }
    return false;
}

Hindrance future_hindrance(const History *history, const Waypoint *target, const bool *is_undone) {
    Hindrance found = scope_hindrance(history, target);
    bool may_cross_versions = begins_anew(history, target, is_undone);
    for (size_t i = target->index; i < history->waypoints.count && !found.obstacle; i++) {
        const Waypoint *waypoint = history->waypoints.items[i];
        if (!is_undone[i]) {
            continue;
        }
        if (!may_cross_versions && precedes_migration(history, waypoint->visit)) {
            found = (Hindrance){OBSTACLE_MOVED, NULL};
        } else if (waypoint->visit->role == VISIT_MOVE) {
            found = move_hindrance(waypoint, is_undone);
        } else if ((waypoint->entry ? waypoint->entry : waypoint)->visit->is_barrier ||
                   has_compensated_what_stands(history, waypoint, is_undone)) {
            found = (Hindrance){OBSTACLE_BARRIER, waypoint->node};
        }
    }
    if (!found.obstacle &&
        !moves_stay_safe(history, list_of_one(history->run->arena, target), is_undone)) {
        return (Hindrance){OBSTACLE_MOVED, NULL};
    }
    return found;
}
