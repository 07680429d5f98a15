#include "engine/runtime/run/agenda.h"
#include "engine/base/memory.h"

#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/behaviour/gather.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/reject/reject.h"
#include "engine/runtime/run/decide.h"
#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType TOO_MANY_STEPS = {
    "too_many_steps",
    ERROR_REFUSED,
    {"The process took 100,000 steps without waiting, the last at “{step}”.",
     "流程连续执行了 100000 步仍未停下，最后一步是“{step}”。"},
    {"A loop has no task in it, and its condition never changes.",
     "某个循环中没有任务，且其条件始终不变。"}};

static void pass_through(Run *run, Execution *execution) {
    visit_hold_barrier(run, execution);
    node_leave(run, execution, VISIT_PASSED);
}

static void manual_task_start(Run *run, Execution *execution) {
    List readers = people_in(run, evaluate(run, site_of(execution), execution->node->copy_to));
    if (execution->node->assignment.rule) {
        list_append_all(run->arena, &readers, people_by_rule(run, execution));
    }
    readers_add(run, execution, readers);
    if (execution->node->decision) {
        step_receive(run, execution, decide_variables(run, site_of(execution)), false);
    }
    pass_through(run, execution);
}

static void (*const BEHAVIOURS[NODE_KIND_COUNT])(Run *, Execution *) = {
    [NODE_START_EVENT] = start_event_start,
    [NODE_END_EVENT] = end_event_start,
    [NODE_CATCH_EVENT] = trigger_wait,
    [NODE_THROW_EVENT] = throw_event_start,
    [NODE_BOUNDARY_EVENT] = pass_through,
    [NODE_USER_TASK] = user_task_start,
    [NODE_SERVICE_TASK] = service_task_start,
    [NODE_RECEIVE_TASK] = trigger_wait,
    [NODE_MANUAL_TASK] = manual_task_start,
    [NODE_SUB_PROCESS] = sub_process_start,
    [NODE_EVENT_SUB_PROCESS] = sub_process_start,
    [NODE_CALL_ACTIVITY] = call_activity_start,
    [NODE_EXCLUSIVE_GATEWAY] = pass_through,
    [NODE_PARALLEL_GATEWAY] = pass_through,
    [NODE_INCLUSIVE_GATEWAY] = pass_through,
    [NODE_EVENT_GATEWAY] = event_gateway_start,
};

void agenda_add(Run *run, Arrival arrival) {
    Arrival *queued = ARENA_NEW(run->arena, Arrival);
    *queued = arrival;
    list_append(run->arena, &run->agenda, queued);
}

void agenda_drop(Run *run, const Execution *scope) {
    for (size_t i = run->agenda_done; i < run->agenda.count; i++) {
        Arrival *arrival = run->agenda.items[i];
        if (arrival->scope == scope) {
            arrival->node = NULL;
        }
    }
}

bool agenda_step(Run *run, const Node *node) {
    if (++run->steps > STEPS_MAX) {
        run_fail(run, &TOO_MANY_STEPS, PARAMS("step", node_label(node)));
    }
    return !run_failed(run) && memory_expect(0, run->error);
}

static Execution *open_unarmed(Run *run, const Arrival *arrival) {
    const Node *node = arrival->node;
    controls_judge(run, execution_process(arrival->scope), node);
    ExecutionKind kind = node->multi_instance ? EXECUTION_GROUP : EXECUTION_TOKEN;
    Execution *execution = execution_add(run, arrival->scope, kind, node, arrival->execution);
    execution->visit = visit_open(run, arrival->scope, VISIT_STEP, node, arrival->inputs);
    execution->visit->execution = execution->number;
    execution->visit->raised_by = arrival->raised_by;
    run_event(run, EVENT_ACTIVITY_STARTED, execution, NULL);
    run_notify_listeners(run, execution, node->listeners, "start");
    return execution;
}

Execution *node_open(Run *run, const Arrival *arrival) {
    Execution *execution = open_unarmed(run, arrival);
    listeners_arm(run, execution, arrival->node->boundary_events);
    return execution;
}

void node_start(Run *run, Execution *execution) {
    step_variables_open(run, execution);
    BEHAVIOURS[execution->node->kind](run, execution);
}

static void enter(Run *run, const Arrival *arrival) {
    if (arrival->next_pass) {
        if (!arrival->next_pass->is_removed) {
            node_start(run, arrival->next_pass);
        }
        return;
    }
    if (!arrival->is_joined && node_is_join(arrival->node)) {
        join_arrive(run, arrival);
        return;
    }
    Execution *execution = node_open(run, arrival);
    if (arrival->has_fired) {
        pass_through(run, execution);
    } else if (step_awaits_undoing(run, execution)) {
        execution->is_held = true;
    } else {
        step_begin(run, execution);
    }
}

void step_begin(Run *run, Execution *execution) {
    const Loop *loop = execution->node->loop;
    if (loop && loop->tests_before && !loop_goes_on(run, execution->parent, execution->node, 0)) {
        execution->is_skipped = true;
        node_leave_by(run, execution, VISIT_PASSED, flows_taken(run, execution));
    } else if (execution->kind == EXECUTION_GROUP && !node_is_countersign(execution->node)) {
        group_start(run, execution);
    } else {
        node_start(run, execution);
    }
}

void agenda_drain(Run *run) {
    while (!run_failed(run) &&
           (!instance_has_ended(run->instance) || run->instance->root->undoings.count)) {
        if (run->agenda_done == run->agenda.count) {
            /* These depend on where all tokens are, so they wait until none is moving. */
            if (!failed_vote_return(run) && !undoings_advance(run) && !inclusive_joins_fire(run) &&
                !scopes_complete(run) && !conditions_fire(run)) {
                return;
            }
            continue;
        }
        const Arrival *arrival = run->agenda.items[run->agenda_done++];
        const Node *node = arrival->node;
        if (node && !arrival->scope->is_removed && agenda_step(run, node)) {
            enter(run, arrival);
            if (run_failed(run)) {
                handler_put_off(run, arrival->scope, node);
            }
        }
    }
}

/* Closes its visit, and returns the one that its successors follow. */
static Visit *close_visits(Run *run, Execution *execution, VisitEnd end) {
    Visit *visit = execution->visit;
    visit_close(run, visit, end);
    if (!execution->ended_paths.count) {
        return visit;
    }
    if (execution->kind == EXECUTION_TOKEN && !execution->seat) {
        visit->locals = execution->variables;
    }
    Visit *exit =
        visit_open(run, execution->parent, VISIT_EXIT, execution->node, execution->ended_paths);
    exit->entry = visit->number;
    visit_close(run, exit, VISIT_PASSED);
    return exit;
}

static const Visit *finish(Run *run, Execution *execution, VisitEnd end, int branches) {
    if (execution->node->loop) {
        const Variable *counter = variable_find(execution->variables, LOOP_COUNTER);
        execution->visit->locals = counter ? list_of_one(run->arena, counter) : (List){0};
    }
    Visit *last = close_visits(run, execution, end);
    if (execution->node->handler && end != VISIT_CUT_SHORT) {
        effect_note(run, execution);
    }
    last->branches = branches;
    run_notify_listeners(run, execution, execution->node->listeners, "end");
    execution_remove(run, execution, "completed");
    run_event(run, EVENT_ACTIVITY_COMPLETED, execution, NULL);
    return last;
}

/* Boundary events belong to the whole loop, so they go on listening. */
static void begin_next_pass(Run *run, Execution *done, VisitEnd end, int passes) {
    List listeners = {0};
    LIST_EACH (Execution, child, list_copy(run->arena, done->children)) {
        if (child->kind == EXECUTION_LISTENER && child->node->host == done->node) {
            list_append(run->arena, &listeners, child);
            list_remove(&done->children, child);
        }
    }
    Input *input = input_new(run, finish(run, done, end, 1)->number, NULL);
    Arrival arrival = {done->parent, done->node, list_of_one(run->arena, input),
                       .execution = done->number};
    arrival.next_pass = open_unarmed(run, &arrival);
    arrival.next_pass->children = listeners;
    LIST_EACH (Execution, listener, listeners) {
        listener->parent = arrival.next_pass;
    }
    loop_count_passes(run, arrival.next_pass, passes);
    agenda_add(run, arrival);
}

void node_leave_by(Run *run, Execution *execution, VisitEnd end, List flows) {
    Execution *scope = execution->parent;
    const Visit *last = finish(run, execution, end, (int)flows.count);
    Number kept_number = execution->number;
    LIST_EACH (const Flow, flow, flows) {
        run_notify_listeners(run, execution, flow->listeners, "take");
        List inputs = list_of_one(run->arena, input_new(run, last->number, flow->id));
        agenda_add(run, (Arrival){.scope = scope,
                                  .node = flow->target,
                                  .inputs = inputs,
                                  .execution = kept_number});
        kept_number = 0;
    }
    /* The root has no exit, so it need not remember its paths. */
    if (!flows.count && scope->parent) {
        list_append(run->arena, &scope->ended_paths, input_new(run, last->number, NULL));
    }
    if (execution->seat) {
        group_count_element(run, scope, execution->seat);
    }
}

void node_leave(Run *run, Execution *execution, VisitEnd end) {
    if (execution->kind == EXECUTION_GROUP) {
        gather_finish(run, execution);
    } else {
        step_give_results(run, execution, NULL);
    }
    if (execution->seat) {
        gather_from_element(run, execution);
    }
    int passes = execution->node->loop ? loop_passes_before(execution->variables) + 1 : 0;
    if (passes && loop_goes_on(run, execution->parent, execution->node, passes)) {
        begin_next_pass(run, execution, end, passes);
        return;
    }
    node_leave_by(run, execution, end, execution->seat ? (List){0} : flows_taken(run, execution));
}
