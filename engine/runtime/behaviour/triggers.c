/* Waiting for timers, messages, signals and conditions, and what happens when they come. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

enum {
    NAME_CHARACTERS_MAX = 255
};

static const ErrorType NAME_UNUSABLE = {
    "event_name_unusable",
    ERROR_REFUSED,
    {"“{step}” takes the name of its message or signal from {expression}, which gives no name of 1 to 255 characters.",
     "“{step}”的消息或信号名称取自 {expression}，但其结果不是 1 到 255 个字符的名称。"},
    {"Check the variable that the name comes from.", "请检查提供名称的变量。"}};

int64_t timer_due(Run *run, Site site, TimerKind kind, const Expression *timer, const Wait *last) {
    const char *text = evaluate_text(run, site, timer);
    if (run_failed(run)) {
        return 0;
    }
    text = text ? text : "";
    /* A counted repeat makes up for what it missed while the server was down; cron does not. */
    bool keeps_rhythm = last && (text[0] == 'R' || last->due_at_ms > run->world->now_ms);
    int64_t after_ms = keeps_rhythm ? last->due_at_ms : run->world->now_ms;
    int64_t due_at_ms = 0;
    if (!timer_next_due(kind, text, run_time_zone(run, site.execution), after_ms,
                        last ? last->fired_count + 1 : 0, &due_at_ms, run->error)) {
        run_blame(run, site.node);
    }
    return due_at_ms;
}

static void wait_for_timer(Run *run, Execution *execution, const Wait *last) {
    const Trigger *trigger = &execution->node->trigger;
    Site site = site_of(execution);
    int64_t due_at_ms = timer_due(run, site, trigger->timer_kind, trigger->timer, last);
    bool is_past_end = trigger->timer_end &&
                       due_at_ms > timer_due(run, site, TIMER_DATE, trigger->timer_end, NULL);
    if (due_at_ms && !is_past_end) {
        wait_add(run, execution,
                 (Wait){.kind = WAIT_TIMER,
                        .due_at_ms = due_at_ms,
                        .fired_count = last ? last->fired_count + 1 : 0});
    }
}

const char *trigger_correlation_key(Run *run, const Execution *execution) {
    const char *variable = execution->node->trigger.correlation_variable;
    if (variable) {
        return value_as_text(variable_get(run, execution, variable));
    }
    /* A called instance with no business key of its own answers to its caller's. */
    for (; execution; execution = execution->parent) {
        if (execution->process_state && execution->process_state->business_key) {
            return execution->process_state->business_key;
        }
    }
    return NULL;
}

const char *trigger_name(Run *run, Execution *execution) {
    const Trigger *trigger = &execution->node->trigger;
    if (!trigger->name_expression) {
        return trigger->name;
    }
    const char *name = evaluate_text(run, site_of(execution), trigger->name_expression);
    if (!name || g_utf8_strlen(name, -1) > NAME_CHARACTERS_MAX) {
        run_fail(run, &NAME_UNUSABLE,
                 PARAMS("step", node_label(execution->node), "expression", trigger->name));
    }
    return name;
}

static void subscribe(Run *run, Execution *execution, const char *name) {
    bool is_signal = execution->node->trigger.kind == TRIGGER_SIGNAL;
    wait_add(run, execution,
             (Wait){.kind = is_signal ? WAIT_SIGNAL : WAIT_MESSAGE,
                    .name = name,
                    .correlation_key = is_signal ? NULL : trigger_correlation_key(run, execution)});
}

void trigger_wait(Run *run, Execution *execution) {
    const Trigger *trigger = &execution->node->trigger;
    if (trigger->kind == TRIGGER_TIMER) {
        wait_for_timer(run, execution, NULL);
    } else if (trigger->kind == TRIGGER_SIGNAL || trigger->kind == TRIGGER_MESSAGE) {
        subscribe(run, execution, trigger_name(run, execution));
    } else if (trigger->kind == TRIGGER_CONDITION) {
        wait_add(run, execution, (Wait){.kind = WAIT_CONDITION});
    }
}

void subscriptions_follow_variables(Run *run) {
    LIST_EACH (Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        const Wait *wait = list_first(execution->waits);
        if (wait && wait->kind == WAIT_MESSAGE &&
            !string_equals(wait->correlation_key, trigger_correlation_key(run, execution))) {
            wait_remove(run, execution, wait, "key-changed");
            subscribe(run, execution, wait->name);
        }
    }
}

void listeners_arm(Run *run, Execution *parent, List events) {
    LIST_EACH (const Node, event, events) {
        trigger_wait(run, execution_add(run, parent, EXECUTION_LISTENER, event, 0));
    }
}

void event_gateway_start(Run *run, Execution *execution) {
    LIST_EACH (const Flow, flow, execution->node->outgoing) {
        listeners_arm(run, execution, list_of_one(run->arena, flow->target));
    }
}

/* A non-interrupting event goes on listening, unless it is a timer that has run out. */
static void listen_again(Run *run, Execution *listener, const Wait *fired) {
    const Trigger *trigger = &listener->node->trigger;
    if (!fired) {
        return; /* for an escalation there is no wait to renew */
    }
    if (trigger->kind == TRIGGER_CONDITION) {
        wait_add(run, listener, (Wait){.kind = WAIT_CONDITION, .has_held = true});
    } else if (trigger->kind != TRIGGER_TIMER) {
        subscribe(run, listener, fired->name);
    } else if (trigger->timer_kind == TIMER_CYCLE) {
        wait_for_timer(run, listener, fired);
    }
    if (!listener->waits.count) {
        execution_remove(run, listener, NULL);
    }
}

static bool interrupts(const Node *event) {
    return event->trigger.is_interrupting || event->trigger.kind == TRIGGER_ERROR;
}

static Cause cause_of(const Node *event, const char *reason) {
    return (Cause){event->trigger.kind == TRIGGER_ERROR ? "error" : reason, event->id};
}

static void fire_boundary_event(Run *run, Execution *listener, const Wait *wait, Number raised_by) {
    Execution *host = listener->parent;
    const Node *event = listener->node;
    if (interrupts(event)) {
        executions_cancel(run, list_of_one(run->arena, host), cause_of(event, "boundary"));
    } else {
        listen_again(run, listener, wait);
    }
    List inputs = list_of_one(run->arena, input_new(run, host->visit->number, NULL));
    agenda_add(
        run,
        (Arrival){.scope = host->parent, .node = event, .inputs = inputs, .raised_by = raised_by});
}

static void fire_event_sub_process(Run *run, Execution *listener, const Wait *wait,
                                   Number raised_by) {
    Execution *scope = listener->parent;
    const Node *event = listener->node;
    if (interrupts(event)) {
        scope_clear(run, scope, cause_of(event, "event-sub-process"));
    } else {
        listen_again(run, listener, wait);
    }
    List inputs = list_of_one(run->arena, input_new(run, execution_scope_visit(scope), NULL));
    Arrival arrival = {
        .scope = scope, .node = event->scope->owner, .inputs = inputs, .raised_by = raised_by};
    Execution *handler = node_open(run, &arrival);
    step_variables_open(run, handler);
    scope_start_at(run, handler, event);
}

void trigger_escalate(Run *run, Execution *listener, const Execution *thrower) {
    Number raised_by = interrupts(listener->node) ? 0 : thrower->visit->number;
    if (listener->node->host) {
        fire_boundary_event(run, listener, NULL, raised_by);
    } else {
        fire_event_sub_process(run, listener, NULL, raised_by);
    }
}

static void fire_gateway_event(Run *run, Execution *listener) {
    Execution *gateway = listener->parent;
    LIST_EACH (Execution, other, list_copy(run->arena, gateway->children)) {
        execution_remove(run, other, "event-gateway");
    }
    LIST_EACH (const Flow, flow, gateway->node->outgoing) {
        if (flow->target == listener->node) {
            node_leave_by(run, gateway, VISIT_PASSED, list_of_one(run->arena, flow));
            ((Arrival *)list_last(run->agenda))->has_fired = true;
            return;
        }
    }
}

void trigger_fire(Run *run, Execution *execution, const Wait *wait, const Json *variables) {
    if (wait) {
        wait_remove(run, execution, wait, NULL);
    }
    if (execution->effect) {
        withdrawn_job_hear(run, execution, wait, variables);
        return;
    }
    if (execution->kind == EXECUTION_LISTENER && execution->node->is_handler) {
        handler_try_again(run, execution);
        return;
    }
    NodeKind kind = execution->node->kind;
    if (kind == NODE_SERVICE_TASK) {
        service_task_complete(run, execution, variables);
        return;
    }
    record_receive(run, execution, variables);
    if (execution_asks_people(execution)) {
        time_limit_expire(run, execution);
    } else if (execution->kind != EXECUTION_LISTENER) {
        visit_hold_barrier(run, execution);
        node_leave(run, execution, VISIT_PASSED);
    } else if (kind == NODE_BOUNDARY_EVENT) {
        fire_boundary_event(run, execution, wait, 0);
    } else if (kind == NODE_START_EVENT) {
        fire_event_sub_process(run, execution, wait, 0);
    } else {
        fire_gateway_event(run, execution);
    }
}
