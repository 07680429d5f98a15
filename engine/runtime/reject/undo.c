#include "engine/runtime/reject/undo.h"

#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/run/step_variables.h"

typedef struct Undoing {
    Run *run;
    const History *history;
    const bool *is_undone;
} Undoing;

static bool is_undone(const Undoing *undoing, Number visit) {
    const Waypoint *waypoint = history_find(undoing->history, visit);
    return !waypoint || undoing->is_undone[waypoint->index];
}

static List inputs_that_stand(const Undoing *undoing, List inputs) {
    List standing = {0};
    LIST_EACH (const Input, input, inputs) {
        if (!is_undone(undoing, input->visit)) {
            list_append(undoing->run->arena, &standing, input);
        }
    }
    return standing;
}

static void cancel_what_is_open(const Undoing *undoing, Cause cause) {
    Run *run = undoing->run;
    List cancelled = {0};
    LIST_EACH (Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        if (execution_undoing(execution)) {
            continue;
        }
        Number visit = execution->visit ? execution->visit->number : execution->arrival.visit;
        if (visit && is_undone(undoing, visit)) {
            list_append(run->arena, &cancelled, execution);
        }
        execution->ended_paths = inputs_that_stand(undoing, execution->ended_paths);
    }
    jobs_withdraw(run, cancelled, cause);
    executions_cancel(run, cancelled, cause);
}

static Execution *scope_execution(const Undoing *undoing, Waypoint *scope);

static bool has_token_left(const Undoing *undoing, const Waypoint *start) {
    const bool *follows = future_of(undoing->history, list_of_one(undoing->run->arena, start));
    LIST_EACH (const Waypoint, waypoint, undoing->history->waypoints) {
        if (!follows[waypoint->index] || undoing->is_undone[waypoint->index]) {
            continue;
        }
        int standing = 0;
        LIST_EACH (const Waypoint, next, waypoint->successors) {
            standing += !undoing->is_undone[next->index];
        }
        if (waypoint->execution || standing < waypoint->visit->branches) {
            return true;
        }
    }
    return false;
}

static bool fires_only_once(const Node *event) {
    return event->trigger.kind == TRIGGER_TIMER && event->trigger.timer_kind != TIMER_CYCLE;
}

/* The side path of an event that fires only once may join the main one, so it is not started a
 * second time while it is under way. */
static List boundary_events_to_arm(const Undoing *undoing, const Waypoint *scope) {
    List events = list_copy(undoing->run->arena, scope->node->boundary_events);
    LIST_EACH (const Waypoint, next, scope->successors) {
        if (waypoint_is(next, NODE_BOUNDARY_EVENT) && fires_only_once(next->node) &&
            list_contains(events, next->node) && has_token_left(undoing, next)) {
            list_remove(&events, next->node);
        }
    }
    return events;
}

static void reopen(const Undoing *undoing, Waypoint *scope) {
    Run *run = undoing->run;
    Execution *parent = scope_execution(undoing, scope->scope);
    Execution *execution = execution_add(run, parent, EXECUTION_TOKEN, scope->node, 0);
    execution->visit = ARENA_NEW(run->arena, Visit);
    *execution->visit = *scope->visit;
    execution->visit->end = VISIT_OPEN;
    execution->visit->ended_at_ms = 0;
    execution->visit->execution = execution->number;
    execution->visit->locals = (List){0};
    execution->variables = scope->visit->locals;
    LIST_EACH (const Waypoint, exit, undoing->history->waypoints) {
        if (exit->entry == scope) {
            execution->ended_paths = inputs_that_stand(undoing, exit->visit->inputs);
        }
    }
    run_event(run, EVENT_ACTIVITY_STARTED, execution, NULL);
    listeners_arm(run, execution, boundary_events_to_arm(undoing, scope));
    scope_arm(run, execution);
    scope->execution = execution;
}

/* The execution that holds a scope's tokens. A finished sub-process is entered again. */
static Execution *scope_execution(const Undoing *undoing, Waypoint *scope) {
    if (!scope->execution) {
        reopen(undoing, scope);
    }
    LIST_EACH (Execution, child, scope->execution->children) {
        if (child->kind == EXECUTION_PROCESS) {
            return child;
        }
    }
    return scope->execution;
}

static void restore_tokens_at(const Undoing *undoing, const Waypoint *join) {
    LIST_EACH (const Input, input, inputs_that_stand(undoing, join->visit->inputs)) {
        join_hold(undoing->run, scope_execution(undoing, join->scope), join->node, *input, 0);
    }
}

/* An end event that is undone no longer says how its process ends. */
static void restore_outcome(const Undoing *undoing, Number process_number) {
    Execution *process = instance_find_execution(undoing->run->instance, process_number);
    if (!process) {
        return;
    }
    process->process_state->end_status = STATUS_COMPLETED;
    process->process_state->end_activity_id = NULL;
    LIST_EACH (const Waypoint, waypoint, undoing->history->waypoints) {
        if (waypoint_is(waypoint, NODE_END_EVENT) && waypoint->visit->process == process_number &&
            !undoing->is_undone[waypoint->index]) {
            end_event_note_outcome(process, waypoint->node);
        }
    }
}

/* What a handler takes away is only there again if somebody does the task again. */
static bool has_handler(const Waypoint *step) {
    for (const Waypoint *outer = step; outer && outer->node; outer = outer->scope) {
        if (outer->node->handler && outer->visit->end != VISIT_CANCELLED &&
            outer->visit->end != VISIT_OPEN) {
            return true;
        }
    }
    return false;
}

static void undo_visits(const Undoing *undoing, const Undo *undo) {
    Run *run = undoing->run;
    if (!undo->taken_back) {
        json_remove(run->instance->approvals, "repeats");
    }
    if (!undo->carries) {
        json_remove(run->instance->approvals, "carry");
    }
    LIST_EACH (const Waypoint, waypoint, undoing->history->waypoints) {
        if (!undoing->is_undone[waypoint->index]) {
            continue;
        }
        list_append(run->arena, &run->undone_visits, waypoint->visit);
        controls_undo(run, waypoint->visit);
        if (waypoint->node && node_is_join(waypoint->node)) {
            restore_tokens_at(undoing, waypoint);
        } else if (waypoint_is(waypoint, NODE_END_EVENT)) {
            restore_outcome(undoing, waypoint->visit->process);
        } else if (undo->carries && waypoint->visit->round &&
                   !precedes_migration(undoing->history, waypoint->visit)) {
            carry_offer(run, waypoint->visit, !has_handler(waypoint));
        }
    }
}

static Execution *enter_again(const Undoing *undoing, const Waypoint *target, Undo undo) {
    Arrival arrival = {.scope = scope_execution(undoing, target->scope),
                       .node = target->node,
                       .inputs = target->visit->inputs};
    Execution *step = node_open(undoing->run, &arrival);
    if (target->node->loop) {
        loop_count_passes(undoing->run, step, loop_passes_before(target->visit->locals));
    }
    step_variables_open(undoing->run, step);
    carry_offer(undoing->run, target->visit, false);
    if (undo.taken_back) {
        step->visit->is_initiators = target->visit->is_initiators;
        round_resume(undoing->run, step, undo.taken_back);
    } else {
        undo.reentry.undone = target->visit;
        user_task_reenter(undoing->run, step, &undo.reentry);
    }
    return step;
}

static int timers_last(const void *left, const void *right) {
    return ((*(Event *const *)left)->type == EVENT_TIMER_SCHEDULED) -
           ((*(Event *const *)right)->type == EVENT_TIMER_SCHEDULED);
}

void undo_carry_out(const History *history, Undo undo) {
    Run *run = history->run;
    Undoing undoing = {run, history, future_of(history, undo.targets)};
    UndoResult result = {.waits_before = instance_waits(run->arena, run->instance),
                         .targets = undo.targets};
    cancel_what_is_open(&undoing, undo.cause);
    undo_visits(&undoing, &undo);
    effects_undo(history, effects_among(history, undoing.is_undone), undo.cause);
    LIST_EACH (const Waypoint, target, undo.targets) {
        list_append(run->arena, &result.entered, enter_again(&undoing, target, undo));
    }
    list_sort(&run->changes->events, timers_last);
    if (!run_failed(run)) {
        undo_check(run, &result);
    }
}
