/* Adding, removing and cancelling executions, with their visits and waits. */
#include "engine/runtime/control/controls.h"
#include "engine/runtime/run/run.h"

static List *siblings_of(const Execution *execution) {
    Execution *parent = execution->parent;
    return execution->kind == EXECUTION_UNDOING ? &parent->undoings : &parent->children;
}

Execution *execution_add(Run *run, Execution *parent, ExecutionKind kind, const Node *node,
                         Number number) {
    Execution *execution = ARENA_NEW(run->arena, Execution);
    execution->number = number ? number : run_next_number(run);
    execution->kind = kind;
    execution->parent = parent;
    execution->node = node;
    if (parent) {
        execution->definition = parent->definition;
        list_append(run->arena, siblings_of(execution), execution);
    }
    return execution;
}

static void remove_waits(Run *run, Execution *execution, const char *reason) {
    while (execution->waits.count) {
        wait_remove(run, execution, list_first(execution->waits), reason);
    }
}

void execution_remove(Run *run, Execution *execution, const char *reason) {
    while (execution->children.count) {
        execution_remove(run, list_last(execution->children), reason);
    }
    remove_waits(run, execution, reason);
    execution->is_removed = true;
    list_remove(siblings_of(execution), execution);
}

static void cancel(Run *run, Execution *execution, Cause cause) {
    LIST_EACH (Execution, child, list_copy(run->arena, execution->children)) {
        cancel(run, child, cause);
    }
    LIST_EACH (Task, task, run_tasks_of(run, execution)) {
        task_close(run, task, DECISION_CANCELLED, cause);
    }
    if (execution_asks_people(execution)) {
        round_end(run, execution->visit->round, DECISION_CANCELLED);
        controls_undo(run, execution->visit);
    }
    if (execution->visit) {
        visit_close(run, execution->visit, VISIT_CANCELLED);
    }
    if (execution->kind == EXECUTION_PROCESS) {
        execution->process_state->end_reason = cause.reason;
        process_end(run, execution, STATUS_CANCELLED);
    } else if (execution->kind != EXECUTION_LISTENER) {
        run_event(run, EVENT_ACTIVITY_CANCELLED, execution, cause.reason);
    }
    execution_remove(run, execution, cause.reason);
}

void executions_cancel(Run *run, List executions, Cause cause) {
    executions = list_copy(run->arena, executions);
    /* Every JOB_CANCELED is recorded before any ACTIVITY_CANCELLED. */
    LIST_EACH (Execution, top, executions) {
        LIST_EACH (Execution, execution, execution_subtree(run->arena, top)) {
            remove_waits(run, execution, cause.reason);
        }
    }
    LIST_EACH (Execution, execution, executions) {
        if (!execution->is_removed) {
            cancel(run, execution, cause);
        }
    }
}

Number execution_scope_visit(const Execution *scope) {
    return (scope->visit ? scope : scope->parent)->visit->number;
}

Visit *visit_open(Run *run, const Execution *scope, VisitRole role, const Node *node, List inputs) {
    Visit *visit = ARENA_NEW(run->arena, Visit);
    *visit = (Visit){.number = run_next_number(run),
                     .role = role,
                     .definition_id = scope->definition->id,
                     .node_id = node ? node->id : NULL,
                     .scope = role == VISIT_PROCESS ? 0 : execution_scope_visit(scope),
                     .process = execution_process(scope)->number,
                     .inputs = inputs,
                     .is_in_handler = execution_undoing(scope) != NULL,
                     .started_at_ms = run->world->now_ms};
    return visit;
}

void visit_close(Run *run, Visit *visit, VisitEnd end) {
    visit->end = end;
    visit->ended_at_ms = run->world->now_ms;
    list_append(run->arena, &run->closed_visits, visit);
}

void visit_hold_barrier(Run *run, Execution *execution) {
    if (execution->node->is_barrier && !execution->visit->is_in_handler) {
        execution->visit->is_barrier = true;
        run->instance->is_past_barrier = true;
    }
}

Input *input_new(Run *run, Number visit, const char *flow_id) {
    Input *input = ARENA_NEW(run->arena, Input);
    *input = (Input){visit, flow_id};
    return input;
}

static const struct {
    EventType added;
    EventType cancelled;
} WAIT_EVENTS[] = {
    [WAIT_TIMER] = {EVENT_TIMER_SCHEDULED, EVENT_JOB_CANCELED},
    [WAIT_MESSAGE] = {EVENT_SUBSCRIPTION_CREATED, EVENT_SUBSCRIPTION_CANCELLED},
    [WAIT_SIGNAL] = {EVENT_SUBSCRIPTION_CREATED, EVENT_SUBSCRIPTION_CANCELLED},
    [WAIT_CONDITION] = {EVENT_SUBSCRIPTION_CREATED, EVENT_SUBSCRIPTION_CANCELLED},
    [WAIT_WORKER] = {EVENT_JOB_CREATED, EVENT_JOB_CANCELED},
    [WAIT_ENDPOINT] = {EVENT_JOB_CREATED, EVENT_JOB_CANCELED},
};

void wait_add(Run *run, Execution *execution, Wait wait) {
    Wait *added = ARENA_NEW(run->arena, Wait);
    *added = wait;
    added->number = run_next_number(run);
    added->process = execution_process(execution)->number;
    added->execution = execution->number;
    added->activity_id = execution->node->id;
    added->created_at_ms = run->world->now_ms;
    list_append(run->arena, &execution->waits, added);
    list_append(run->arena, &run->changes->waits_added, added);
    run_event(run, WAIT_EVENTS[wait.kind].added, execution, NULL);
}

void wait_remove(Run *run, Execution *execution, const Wait *wait, const char *reason) {
    list_remove(&execution->waits, wait);
    if (wait->number >= run->changes->first_number) {
        list_remove(&run->changes->waits_added, wait);
    } else {
        list_append(run->arena, &run->changes->waits_removed, wait);
    }
    if (reason) {
        run_event(run, WAIT_EVENTS[wait->kind].cancelled, execution, reason);
    } else if (wait->kind == WAIT_TIMER) {
        run_event(run, EVENT_TIMER_FIRED, execution, NULL);
    }
}

void process_end(Run *run, Execution *process, Status status) {
    process->process_state->end_status = status;
    process->process_state->ended_at_ms = run->world->now_ms;
    process->round_counts = NULL;
    if (process->number < run->changes->first_number) {
        list_append(run->arena, &run->changes->processes, process);
    }
    run_notify_listeners(run, process, process->definition->process->listeners, "end");
    run_event(run, EVENT_PROCESS_ENDED, process, status_name(status));
}
