#include "engine/runtime/reject/undo.h"

#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/run/step_variables.h"

typedef struct Reversal {
    Run *run;
    const History *history;
    const bool *is_undone;
} Reversal;

static bool is_undone(const Reversal *reversal, Number visit) {
    const Waypoint *waypoint = history_find(reversal->history, visit);
    return !waypoint || reversal->is_undone[waypoint->index];
}

static List inputs_that_stand(const Reversal *reversal, List inputs) {
    List standing = {0};
    LIST_EACH (const Input, input, inputs) {
        if (!is_undone(reversal, input->visit)) {
            list_append(reversal->run->arena, &standing, input);
        }
    }
    return standing;
}

static void cancel_what_is_open(const Reversal *reversal, Cause cause) {
    Run *run = reversal->run;
    List cancelled = {0};
    LIST_EACH (Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        if (execution_undoing(execution)) {
            continue;
        }
        Number visit = execution->visit ? execution->visit->number : execution->arrival.visit;
        if (visit && is_undone(reversal, visit)) {
            list_append(run->arena, &cancelled, execution);
        }
        execution->ended_paths = inputs_that_stand(reversal, execution->ended_paths);
    }
    jobs_withdraw(run, cancelled, cause);
    executions_cancel(run, cancelled, cause);
}

static Execution *scope_execution(const Reversal *reversal, Waypoint *scope);

static bool has_token_left(const Reversal *reversal, const Waypoint *start) {
    const bool *follows = future_of(reversal->history, list_of_one(reversal->run->arena, start));
    LIST_EACH (const Waypoint, waypoint, reversal->history->waypoints) {
        if (!follows[waypoint->index] || reversal->is_undone[waypoint->index]) {
            continue;
        }
        int standing = 0;
        LIST_EACH (const Waypoint, next, waypoint->successors) {
            standing += !reversal->is_undone[next->index];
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
static List boundary_events_to_arm(const Reversal *reversal, const Waypoint *scope) {
    List events = list_copy(reversal->run->arena, scope->node->boundary_events);
    LIST_EACH (const Waypoint, next, scope->successors) {
        if (waypoint_is(next, NODE_BOUNDARY_EVENT) && fires_only_once(next->node) &&
            list_contains(events, next->node) && has_token_left(reversal, next)) {
            list_remove(&events, next->node);
        }
    }
    return events;
}

static void reopen(const Reversal *reversal, Waypoint *scope) {
    Run *run = reversal->run;
    Execution *parent = scope_execution(reversal, scope->scope);
    Execution *execution = execution_add(run, parent, EXECUTION_TOKEN, scope->node, 0);
    execution->visit = ARENA_NEW(run->arena, Visit);
    *execution->visit = *scope->visit;
    execution->visit->end = VISIT_OPEN;
    execution->visit->ended_at_ms = 0;
    execution->visit->execution = execution->number;
    execution->visit->locals = (List){0};
    execution->variables = scope->visit->locals;
    LIST_EACH (const Waypoint, exit, reversal->history->waypoints) {
        if (exit->entry == scope) {
            execution->ended_paths = inputs_that_stand(reversal, exit->visit->inputs);
        }
    }
    run_event(run, EVENT_ACTIVITY_STARTED, execution, NULL);
    listeners_arm(run, execution, boundary_events_to_arm(reversal, scope));
    scope_arm(run, execution);
    scope->execution = execution;
}

/* The execution that holds a scope's tokens. A finished sub-process is entered again. */
static Execution *scope_execution(const Reversal *reversal, Waypoint *scope) {
    if (!scope->execution) {
        reopen(reversal, scope);
    }
    LIST_EACH (Execution, child, scope->execution->children) {
        if (child->kind == EXECUTION_PROCESS) {
            return child;
        }
    }
    return scope->execution;
}

static void restore_tokens_at(const Reversal *reversal, const Waypoint *join) {
    LIST_EACH (const Input, input, inputs_that_stand(reversal, join->visit->inputs)) {
        join_hold(reversal->run, scope_execution(reversal, join->scope), join->node, *input, 0);
    }
}

/* An end event that is undone no longer says how its process ends. */
static void restore_outcome(const Reversal *reversal, Number process_number) {
    Execution *process = instance_find_execution(reversal->run->instance, process_number);
    if (!process) {
        return;
    }
    process->process_state->end_status = STATUS_COMPLETED;
    process->process_state->end_activity_id = NULL;
    LIST_EACH (const Waypoint, waypoint, reversal->history->waypoints) {
        if (waypoint_is(waypoint, NODE_END_EVENT) && waypoint->visit->process == process_number &&
            !reversal->is_undone[waypoint->index]) {
            end_event_note_outcome(process, waypoint->node);
        }
    }
}

static void undo_visits(const Reversal *reversal, const Undo *undo) {
    Run *run = reversal->run;
    if (!undo->taken_back) {
        json_remove(run->instance->approvals, "repeats");
    }
    if (!undo->carries) {
        json_remove(run->instance->approvals, "carry");
    }
    LIST_EACH (const Waypoint, waypoint, reversal->history->waypoints) {
        if (!reversal->is_undone[waypoint->index]) {
            continue;
        }
        list_append(run->arena, &run->undone_visits, waypoint->visit);
        controls_undo(run, waypoint->visit);
        if (waypoint->node && node_is_join(waypoint->node)) {
            restore_tokens_at(reversal, waypoint);
        } else if (waypoint_is(waypoint, NODE_END_EVENT)) {
            restore_outcome(reversal, waypoint->visit->process);
        } else if (undo->carries && waypoint->visit->round &&
                   !precedes_migration(reversal->history, waypoint->visit)) {
            /* What a handler takes away is only there again if somebody does the task again. */
            carry_offer(run, waypoint->visit, !handler_covers(waypoint));
        }
    }
}

static Execution *enter_again(const Reversal *reversal, const Waypoint *target, Undo undo) {
    Arrival arrival = {.scope = scope_execution(reversal, target->scope),
                       .node = target->node,
                       .inputs = target->visit->inputs};
    Execution *step = node_open(reversal->run, &arrival);
    if (target->node->loop) {
        loop_count_passes(reversal->run, step, loop_passes_before(target->visit->locals));
    }
    step_variables_open(reversal->run, step);
    carry_offer(reversal->run, target->visit, false);
    if (undo.taken_back) {
        step->visit->is_initiators = target->visit->is_initiators;
        round_resume(reversal->run, step, undo.taken_back);
    } else {
        undo.reentry.undone = target->visit;
        user_task_reenter(reversal->run, step, &undo.reentry);
    }
    return step;
}

static int timers_last(const void *left, const void *right) {
    return ((*(Event *const *)left)->type == EVENT_TIMER_SCHEDULED) -
           ((*(Event *const *)right)->type == EVENT_TIMER_SCHEDULED);
}

void undo_carry_out(const History *history, Undo undo) {
    Run *run = history->run;
    Reversal reversal = {run, history, future_of(history, undo.targets)};
    UndoResult result = {.waits_before = instance_waits(run->arena, run->instance),
                         .targets = undo.targets};
    cancel_what_is_open(&reversal, undo.cause);
    undo_visits(&reversal, &undo);
    effects_undo(history, effects_among(history, reversal.is_undone), undo.cause);
    LIST_EACH (const Waypoint, target, undo.targets) {
        list_append(run->arena, &result.entered, enter_again(&reversal, target, undo));
    }
    list_sort(&run->changes->events, timers_last);
    if (!run_failed(run)) {
        undo_check(run, &result);
    }
}
