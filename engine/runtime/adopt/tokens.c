/* From the other engine's executions to this one's. */
#include "engine/runtime/adopt/adopt.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType STEP_UNKNOWN = {
    "adopted_step_unknown",
    ERROR_REFUSED,
    {"It is at “{activityId}”, and its model has no such step in that place.",
     "它位于“{activityId}”，但其模型在该位置没有这个节点。"},
    {"Move it on in the old engine, or finish it there.", "请在原引擎中推进或办结该申请。"}};

static const ErrorType STEP_IDLE = {
    "adopted_step_idle",
    ERROR_REFUSED,
    {"It is at “{step}” ({activityId}), but has no task, timer or other wait there.",
     "它位于“{step}”（{activityId}），但在该处没有任务、定时器或其他等待项。"},
    {"A job is probably pending or has failed. Let the old engine run it.",
     "可能有作业尚未执行或已失败，请先让原引擎执行它。"}};

static const ErrorType PARTLY_GATHERED = {
    "adopted_list_partial",
    ERROR_REFUSED,
    {"“{step}” ({activityId}) collects a list from its instances, and some of them have finished.",
     "“{step}”（{activityId}）要从各实例收集列表，而其中部分实例已经完成。"},
    {"Let the old engine finish that step, then adopt the request.",
     "请先在原引擎中完成该节点，再接管此申请。"}};

void adopt_refuse_idle(Run *run, const Node *node) {
    run_fail(run, &STEP_IDLE, PARAMS("step", node_label(node), "activityId", node->id));
}

static Execution *token_open(Run *run, Execution *parent, ExecutionKind kind, const Node *node,
                             const AdoptedExecution *source, Number after) {
    VisitRole role = parent->kind == EXECUTION_GROUP ? VISIT_ELEMENT : VISIT_STEP;
    Execution *token = execution_add(run, parent, kind, node, 0);
    List inputs = list_of_one(run->arena, input_new(run, after, NULL));
    token->visit = visit_open(run, parent, role, node, inputs);
    token->visit->execution = token->number;
    if (source->entered_at_ms) {
        token->visit->started_at_ms = source->entered_at_ms;
    }
    adopt_variables(run, &token->variables, source->variables);
    run_event(run, EVENT_ACTIVITY_STARTED, token, NULL);
    return token;
}

/* For a token, or for one element of a group. */
static void resume(Run *run, Execution *token, const AdoptedExecution *source) {
    const Node *node = token->node;
    step_variables_open(run, token);
    bool catches = node->kind == NODE_CATCH_EVENT || node->kind == NODE_RECEIVE_TASK;
    if (node->kind == NODE_USER_TASK) {
        adopt_user_task(run, token, source);
    } else if (node->body) {
        adopt_inner_tokens(run, token, source->finished_steps, source->children);
    } else if (node->kind == NODE_CALL_ACTIVITY && source->called) {
        adopt_process(run, token, source->called);
    } else if (catches && node->trigger.kind != TRIGGER_TIMER) {
        trigger_wait(run, token);
    } else if (catches && source->timer_due_at_ms) {
        adopt_timer(run, token, source->timer_due_at_ms);
    } else if (node->kind == NODE_SERVICE_TASK && (node->service.topic || node->service.endpoint)) {
        service_task_start(run, token);
    } else {
        adopt_refuse_idle(run, node);
    }
}

static void resume_group(Run *run, Execution *group, const AdoptedExecution *source) {
    const Node *node = group->node;
    Tally *tally = &group->tally;
    LIST_EACH (const AdoptedExecution, child, source->children) {
        if (string_equals(child->activity_id, node->id) && !child->is_finished) {
            Execution *element =
                token_open(run, group, EXECUTION_TOKEN, node, child, group->visit->number);
            tally->active++;
            element->seat = tally->seats = MAX(child->seat, tally->seats + 1);
            resume(run, element, child);
        }
    }
    if (!tally->active) {
        adopt_refuse_idle(run, node);
    }
    tally->instances = MAX(source->instances, tally->seats);
    tally->seats = node->multi_instance->is_sequential ? tally->seats : tally->instances;
    tally->completed = tally->seats - tally->active;
}

static void place_token(Run *run, Execution *scope, const Node *node,
                        const AdoptedExecution *source, Number after) {
    ExecutionKind kind = node->multi_instance ? EXECUTION_GROUP : EXECUTION_TOKEN;
    Execution *token = token_open(run, scope, kind, node, source, after);
    adopt_listeners(run, token, node->boundary_events, source->children);
    if (kind == EXECUTION_GROUP && !node_is_countersign(node)) {
        resume_group(run, token, source);
    } else {
        resume(run, token, source);
    }
    if (kind == EXECUTION_GROUP && node->multi_instance->gatherings.count &&
        token->tally.completed) {
        run_fail(run, &PARTLY_GATHERED, PARAMS("step", node_label(node), "activityId", node->id));
    }
}

static const Node *event_gateway_before(const Node *node) {
    LIST_EACH (const Flow, flow, node->incoming) {
        if (flow->source->kind == NODE_EVENT_GATEWAY) {
            return flow->source;
        }
    }
    return NULL;
}

static size_t count_at(List sources, const AdoptedExecution *last, const Node *node) {
    size_t count = 0;
    LIST_EACH (const AdoptedExecution, source, sources) {
        count += string_equals(source->activity_id, node->id);
        if (source == last) {
            break;
        }
    }
    return count;
}

/* All the events of a gateway are one token here, so the first of them opens it. */
static void place_at_gateway(Run *run, Execution *scope, const Node *event, List sources,
                             const AdoptedExecution *source, Number after) {
    const Node *gateway = event_gateway_before(event);
    size_t opened = 0;
    LIST_EACH (const Execution, token, scope->children) {
        opened += token->node == gateway;
    }
    if (opened >= count_at(sources, source, event)) {
        return;
    }
    List events = {0};
    LIST_EACH (const Flow, flow, gateway->outgoing) {
        list_append(run->arena, &events, flow->target);
    }
    adopt_listeners(run, token_open(run, scope, EXECUTION_TOKEN, gateway, source, after), events,
                    sources);
}

static bool is_listener_of(const Execution *scope, const Node *node) {
    const Node *handler = node->kind == NODE_START_EVENT ? node->scope->owner : NULL;
    return (node->host && node->host == scope->node) ||
           (handler && list_contains(execution_body(scope)->event_sub_processes, handler));
}

static void place(Run *run, Execution *scope, List sources, const AdoptedExecution *source,
                  Number after) {
    const Node *node = process_find_node(scope->definition->process, source->activity_id);
    /* A compensation boundary event is no node here. */
    bool is_no_token = node ? is_listener_of(scope, node) || (source->is_finished && node->body)
                            : scope->node && scope->node->handler;
    if (is_no_token) {
        return;
    }
    if (!node || node->scope != execution_body(scope)) {
        run_fail(run, &STEP_UNKNOWN, PARAMS("activityId", source->activity_id));
    } else if (node_is_join(node)) {
        join_hold(run, scope, node, (Input){after, source->flow_id}, 0);
    } else if (event_gateway_before(node)) {
        place_at_gateway(run, scope, node, sources, source, after);
    } else if (node->kind == NODE_EVENT_SUB_PROCESS) {
        scope->is_cut_short |= !node_starts_side_path(node);
        place_token(run, scope, node, source, execution_scope_visit(scope));
    } else {
        place_token(run, scope, node, source, after);
    }
}

int adopt_count_tokens(const Execution *scope) {
    int count = 0;
    LIST_EACH (const Execution, token, scope->children) {
        count += token->kind != EXECUTION_LISTENER && token->node->kind != NODE_EVENT_SUB_PROCESS;
    }
    return count;
}

static bool has_token(const Execution *scope) {
    LIST_EACH (const Execution, child, scope->children) {
        if (child->kind != EXECUTION_LISTENER) {
            return true;
        }
    }
    return false;
}

void adopt_tokens(Run *run, Execution *scope, List sources, Number after) {
    LIST_EACH (const AdoptedExecution, source, sources) {
        if (!run_failed(run)) {
            place(run, scope, sources, source, after);
        }
    }
    /* The engine would take an empty scope for one that has finished. */
    if (!run_failed(run) && !has_token(scope)) {
        adopt_refuse_idle(run, scope->node
                                   ? scope->node
                                   : process_find_node(scope->definition->process,
                                                       scope->process_state->start_activity_id));
    }
    if (run_failed(run)) {
        return;
    }
    List handlers = scope->is_cut_short ? (List){0} : execution_body(scope)->event_sub_processes;
    LIST_EACH (const Node, handler, handlers) {
        adopt_listeners(run, scope, handler->body->start_events, sources);
    }
    adopt_settle_joins(run, scope);
    adopt_check_scope(run, scope);
}
