/* Start, end and throw events. */
#include "engine/definition/model/compensation.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"

static const ErrorType ERROR_NOT_CAUGHT = {
    "error_not_caught",
    ERROR_REFUSED,
    {"“{step}” raises the error “{errorCode}”, and nothing catches it.",
     "“{step}”抛出了错误“{errorCode}”，但没有任何事件捕获它。"},
    {"The model needs an error boundary event or an event sub-process for it.",
     "模型需要为它添加错误边界事件或事件子流程。"}};

void start_event_start(Run *run, Execution *execution) {
    if (execution->parent->parent) {
        visit_hold_barrier(run, execution);
    } else {
        execution->visit->is_initiators =
            run->instance->initiator && execution->node->trigger.kind == TRIGGER_NONE;
    }
    node_leave(run, execution, VISIT_PASSED);
}

/* An event with the same code comes before one that catches any. */
static Execution *find_catcher(const Execution *execution, NodeKind kind, TriggerKind trigger,
                               const char *code) {
    Execution *catches_any = NULL;
    LIST_EACH (Execution, child, execution->children) {
        if (child->kind != EXECUTION_LISTENER || child->node->kind != kind ||
            child->node->trigger.kind != trigger) {
            continue;
        }
        if (string_equals(child->node->trigger.name, code)) {
            return child;
        }
        if (!catches_any && (!child->node->trigger.name || !code)) {
            catches_any = child;
        }
    }
    return catches_any;
}

void error_throw(Run *run, Execution *thrower, const char *code) {
    for (Execution *outer = thrower; outer && !outer->effect; outer = outer->parent) {
        Execution *catcher = find_catcher(outer, NODE_START_EVENT, TRIGGER_ERROR, code);
        catcher = catcher ? catcher : find_catcher(outer, NODE_BOUNDARY_EVENT, TRIGGER_ERROR, code);
        if (catcher) {
            trigger_fire(run, catcher, NULL, NULL);
            return;
        }
    }
    run_fail(run, &ERROR_NOT_CAUGHT, PARAMS("step", node_label(thrower->node), "errorCode", code));
}

/* One that nothing catches is lost. What an event sub-process raises goes past those of its own
 * scope, so that it cannot start itself. */
static void escalate(Run *run, const Execution *thrower) {
    const char *code = thrower->node->trigger.name;
    for (const Execution *inner = thrower; inner->parent && !inner->effect; inner = inner->parent) {
        const Node *node = inner->node;
        Execution *catcher =
            node && node->kind == NODE_EVENT_SUB_PROCESS
                ? NULL
                : find_catcher(inner->parent, NODE_START_EVENT, TRIGGER_ESCALATION, code);
        catcher = catcher
                      ? catcher
                      : find_catcher(inner->parent, NODE_BOUNDARY_EVENT, TRIGGER_ESCALATION, code);
        if (catcher) {
            trigger_escalate(run, catcher, thrower);
            return;
        }
    }
}

/* Its own instance hears a signal at once; others hear it after the commit. */
static void signal_own_instance(Run *run, const char *name, const Json *variables) {
    LIST_EACH (Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        const Wait *wait = list_first(execution->waits);
        if (wait && wait->kind == WAIT_SIGNAL && string_equals(wait->name, name)) {
            trigger_fire(run, execution, wait, variables);
        }
    }
}

static void send(Run *run, Execution *execution) {
    const Node *node = execution->node;
    const Trigger *trigger = &node->trigger;
    visit_hold_barrier(run, execution);
    if (trigger->kind != TRIGGER_MESSAGE && trigger->kind != TRIGGER_SIGNAL) {
        return;
    }
    Outgoing *outgoing = ARENA_NEW(run->arena, Outgoing);
    *outgoing = (Outgoing){trigger->kind, trigger_name(run, execution),
                           trigger_correlation_key(run, execution),
                           variables_map(run, site_of(execution), node->inputs)};
    if (!trigger->is_local) {
        list_append(run->arena, &run->changes->outgoing, outgoing);
    }
    if (trigger->kind == TRIGGER_SIGNAL) {
        signal_own_instance(run, outgoing->name, outgoing->variables);
    }
}

void throw_event_start(Run *run, Execution *execution) {
    if (node_runs_handlers(execution->node)) {
        compensation_throw(run, execution);
        return;
    }
    send(run, execution);
    if (execution->node->trigger.kind == TRIGGER_ESCALATION) {
        escalate(run, execution);
    }
    if (!execution->is_removed) {
        node_leave(run, execution, VISIT_PASSED);
    }
}

/* Called processes complete with what a terminate end finishes, and never return. */
static void judge_called_processes(Run *run, const Execution *end_event, const Execution *outer) {
    if (execution_process(end_event)->process_state->end_status != STATUS_COMPLETED) {
        return;
    }
    for (Execution *inner = end_event->parent; inner != outer; inner = inner->parent) {
        if (inner->kind == EXECUTION_PROCESS) {
            controls_judge(run, inner, NULL);
        }
    }
}

/* The nearest multi-instance activity around it, also in a caller. NULL if there is none. */
static Execution *group_around(const Execution *execution) {
    for (Execution *outer = execution->parent; outer && !outer->effect; outer = outer->parent) {
        if (outer->kind == EXECUTION_GROUP) {
            return outer;
        }
    }
    return NULL;
}

static void terminate(Run *run, Execution *end_event) {
    const Node *node = end_event->node;
    Cause cause = {"terminate", node->id};
    Execution *group = node->trigger.terminates_group ? group_around(end_event) : NULL;
    if (node->trigger.terminates_all && !execution_undoing(end_event)) {
        Status status = execution_process(end_event)->process_state->end_status;
        judge_called_processes(run, end_event, run->instance->root);
        run->instance->root->process_state->end_activity_id = node->id;
        instance_end(run, status, cause);
    } else if (group) {
        judge_called_processes(run, end_event, group);
        scope_clear(run, group, cause);
    } else {
        if (run->instance->root->process_state->end_status == STATUS_REFUSED) {
            jobs_withdraw(run, end_event->parent->children, cause);
        }
        scope_clear(run, end_event->parent, cause);
    }
}

void end_event_note_outcome(Execution *process, const Node *end_event) {
    ProcessState *state = process->process_state;
    /* Once a path has been refused, another that ends later does not change the outcome. */
    if (end_event->refuses || (!end_event->scope->owner && state->end_status != STATUS_REFUSED)) {
        state->end_activity_id = end_event->id;
        state->end_status = end_event->refuses ? STATUS_REFUSED : STATUS_COMPLETED;
    }
}

void end_event_start(Run *run, Execution *execution) {
    const Node *node = execution->node;
    if (!node_lies_in_handler(node)) {
        end_event_note_outcome(execution_process(execution), node);
    }
    if (node_runs_handlers(node)) {
        compensation_throw(run, execution);
        return;
    }
    send(run, execution);
    if (execution->is_removed) {
        return;
    }
    node_leave_by(run, execution, VISIT_PASSED, (List){0});
    if (node->trigger.kind == TRIGGER_TERMINATE) {
        terminate(run, execution);
    } else if (node->trigger.kind == TRIGGER_ESCALATION) {
        escalate(run, execution);
    } else if (node->trigger.kind == TRIGGER_ERROR) {
        error_throw(run, execution, node->trigger.name);
    }
}
