/* Processes and sub-processes: how they begin, and when they are over. */
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"

static const ErrorType NO_START = {
    "no_start_event",
    ERROR_REFUSED,
    {"“{process}” has no start event that can be used here.",
     "“{process}”没有可在此使用的开始事件。"},
    {"Add a plain start event to the model.", "请在模型中添加一个普通的开始事件。"}};

Execution *process_open(Run *run, Execution *parent, const Definition *definition) {
    Execution *process = execution_add(run, parent, EXECUTION_PROCESS, NULL, 0);
    process->definition = definition;
    process->process_state = ARENA_NEW(run->arena, ProcessState);
    process->process_state->started_at_ms = run->world->now_ms;
    process->process_state->end_status = STATUS_COMPLETED;
    if (!parent) {
        process->visit = visit_open(run, process, VISIT_PROCESS, NULL, (List){0});
        run->instance->root = process;
    }
    list_append(run->arena, &run->changes->processes, process);
    run_event(run, EVENT_PROCESS_STARTED, process, NULL);
    run_notify_listeners(run, process, definition->process->listeners, "start");
    return process;
}

void scope_arm(Run *run, Execution *scope) {
    LIST_EACH (const Node, handler, execution_body(scope)->event_sub_processes) {
        listeners_arm(run, scope, handler->body->start_events);
    }
}

void scope_prepare(Run *run, Execution *scope) {
    LIST_EACH (const InitialVariable, initial, execution_body(scope)->initial_variables) {
        bool is_given = scope->kind == EXECUTION_PROCESS && variable_get(run, scope, initial->name);
        if (!is_given) {
            variable_put(run, &scope->variables, initial->name, initial->value);
        }
    }
    scope_arm(run, scope);
}

void scope_start_at(Run *run, Execution *scope, const Node *start_event) {
    if (!start_event) {
        run_fail(run, &NO_START, PARAMS("process", scope->definition->process->key));
        return;
    }
    if (scope->kind == EXECUTION_PROCESS) {
        scope->process_state->start_activity_id = start_event->id;
        if (start_event->initiator_variable) {
            variable_put(run, &scope->variables, start_event->initiator_variable,
                         json_new_string(run->arena, run->instance->initiator));
        }
    }
    scope_prepare(run, scope);
    Input *entry = input_new(run, execution_scope_visit(scope), NULL);
    agenda_add(
        run,
        (Arrival){.scope = scope, .node = start_event, .inputs = list_of_one(run->arena, entry)});
}

void sub_process_start(Run *run, Execution *execution) {
    scope_start_at(run, execution, execution->node->body->start);
}

void scope_clear(Run *run, Execution *scope, Cause cause) {
    List inside = {0};
    LIST_EACH (Execution, child, scope->children) {
        if (child->kind != EXECUTION_LISTENER || child->node->kind != NODE_BOUNDARY_EVENT) {
            list_append(run->arena, &inside, child);
        }
    }
    executions_cancel(run, inside, cause);
    agenda_drop(run, scope);
    scope->is_cut_short = true;
}

void instance_end(Run *run, Status status, Cause cause) {
    Execution *root = run->instance->root;
    if (status == STATUS_COMPLETED) {
        controls_judge(run, root, NULL);
    }
    if (status != STATUS_COMPLETED) {
        jobs_withdraw(run, root->children, cause);
        effects_undo_all(run, cause);
    }
    scope_clear(run, root, cause);
    run->instance->approvals = NULL;
    run->instance->is_suspended = false;
    process_end(run, root, status);
}

void instance_refuse(Run *run, const Execution *step) {
    round_end(run, step->visit->round, DECISION_REFUSED);
    if (execution_undoing(step)) {
        undoing_give_up(run, execution_undoing(step), "refuse");
        return;
    }
    run->instance->root->process_state->end_activity_id = step->node->id;
    /* Where the model refuses, the comment at hand is that of an approval. */
    run->instance->root->process_state->end_reason =
        run->command->kind == COMMAND_REFUSE ? run->command->comment : NULL;
    instance_end(run, STATUS_REFUSED, (Cause){"refuse", step->node->id});
}

static bool is_idle(const Execution *scope) {
    LIST_EACH (const Execution, child, scope->children) {
        if (child->kind != EXECUTION_LISTENER) {
            return false;
        }
    }
    return true;
}

static void complete(Run *run, Execution *scope) {
    if (!scope->parent) {
        instance_end(run, scope->process_state->end_status, (Cause){"completed", NULL});
    } else if (scope->kind == EXECUTION_PROCESS) {
        call_activity_return(run, scope);
    } else {
        visit_hold_barrier(run, scope);
        node_leave(run, scope, scope->is_cut_short ? VISIT_CUT_SHORT : VISIT_PASSED);
    }
}

/* A scope in which something has just finished may have tokens on their way, so it waits for the
 * next pass. */
static bool complete_below(Run *run, Arena *scratch, Execution *execution) {
    if (execution->is_held) {
        return false;
    }
    bool has_moved = false;
    List below = list_copy(scratch, execution->children);
    list_append_all(scratch, &below, execution->undoings);
    LIST_EACH (Execution, child, below) {
        has_moved |= !child->is_removed && complete_below(run, scratch, child);
    }
    if (has_moved) {
        return true;
    }
    if (execution->kind == EXECUTION_GROUP && !node_is_countersign(execution->node)) {
        return group_advance(run, execution);
    }
    bool has_ended = !execution->parent && instance_has_ended(run->instance);
    if (has_ended || !execution_body(execution) || !is_idle(execution)) {
        return false;
    }
    complete(run, execution);
    return true;
}

bool scopes_complete(Run *run) {
    Arena *scratch = arena_new(); /* one command may make a pass for each of its tokens */
    bool has_moved = complete_below(run, scratch, run->instance->root);
    arena_free(scratch);
    return has_moved;
}
