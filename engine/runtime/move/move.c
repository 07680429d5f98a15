/* A move happens in the innermost scope that holds all its sources and targets. A source deeper
 * down takes its sub-process with it, and a target deeper down opens a new one. */
#include "engine/runtime/move/move.h"

#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType CANNOT_ENTER = {
    MOVE_INVALID_CODE,
    {"A move cannot enter “{step}” in the middle.", "不能跳转到“{step}”的内部。"},
    {"It is a multi-instance or event sub-process. Move to its beginning instead.",
     "它是多实例子流程或事件子流程，请跳转到其开始处。"}};

static const Scope *common_scope(List sources, List targets) {
    const Scope *scope = ((const Node *)list_first(targets))->scope;
    LIST_EACH (const Execution, source, sources) {
        while (!scope_contains(scope, source->node)) {
            scope = scope->owner->scope;
        }
    }
    LIST_EACH (const Node, target, targets) {
        while (!scope_contains(scope, target)) {
            scope = scope->owner->scope;
        }
    }
    return scope;
}

/* The token of `scope` that the execution is, or lies in. */
static Execution *lift(Execution *execution, const Scope *scope) {
    while (execution_body(execution->parent) != scope) {
        execution = execution->parent;
    }
    return execution;
}

static const Node *lift_node(const Node *node, const Scope *scope) {
    while (node->scope != scope) {
        node = node->scope->owner;
    }
    return node;
}

static Arrival arrival_at(Run *run, Execution *scope, const Node *node, Number after,
                          const char *flow_id) {
    return (Arrival){.scope = scope,
                     .node = node,
                     .inputs = list_of_one(run->arena, input_new(run, after, flow_id)),
                     .is_joined = !flow_id};
}

/* Tokens that are moved forward to a join wait there for the rest. */
static int arrive(Run *run, Execution *scope, const Node *node, Number after, List moved) {
    List flows = node_is_join(node) ? move_flows_into(run, scope, moved, node) : (List){0};
    LIST_EACH (const Flow, flow, flows) {
        agenda_add(run, arrival_at(run, scope, node, after, flow->id));
    }
    if (!flows.count) {
        agenda_add(run, arrival_at(run, scope, node, after, NULL));
    }
    return MAX((int)flows.count, 1);
}

static int place_tokens(Run *run, Execution *scope, List targets, Number after, List moved);

static void enter_sub_process(Run *run, Execution *scope, const Node *node, List targets,
                              Number after) {
    if (node->multi_instance || node->kind != NODE_SUB_PROCESS) {
        run_fail(run, &CANNOT_ENTER, PARAMS("step", node_label(node)));
        return;
    }
    List inside = {0};
    LIST_EACH (const Node, target, targets) {
        if (scope_contains(node->body, target)) {
            list_append(run->arena, &inside, target);
        }
    }
    Arrival arrival = arrival_at(run, scope, node, after, NULL);
    Execution *entered = node_open(run, &arrival);
    step_variables_open(run, entered);
    scope_prepare(run, entered);
    place_tokens(run, entered, inside, entered->visit->number, (List){0});
}

/* Returns how many tokens it has put into the scope. */
static int place_tokens(Run *run, Execution *scope, List targets, Number after, List moved) {
    List entered = {0};
    int count = 0;
    LIST_EACH (const Node, target, targets) {
        const Node *here = lift_node(target, execution_body(scope));
        if (here == target) {
            count += arrive(run, scope, target, after, moved);
        } else if (!list_contains(entered, here)) {
            list_append(run->arena, &entered, here);
            enter_sub_process(run, scope, here, targets, after);
            count++;
        }
    }
    if (!run->command->move.is_forced) {
        move_check_scope(run, scope);
    }
    return count;
}

static void move_in(Run *run, Execution *scope, List tokens, List targets) {
    List inputs = {0};
    LIST_EACH (Execution, token, tokens) {
        list_append(run->arena, &inputs,
                    token->visit ? input_new(run, token->visit->number, NULL) : &token->arrival);
    }
    Cause cause = {"move", strings_join(run->arena, run->command->move.to, ",")};
    jobs_withdraw(run, tokens, cause);
    executions_cancel(run, tokens, cause);
    Visit *move = visit_open(run, scope, VISIT_MOVE, NULL, inputs);
    move->is_barrier = run->command->move.is_forced;
    visit_close(run, move, VISIT_PASSED);
    move->branches = place_tokens(run, scope, targets, move->number, tokens);
}

static void record(Run *run, List sources) {
    List from = {0};
    LIST_EACH (const Execution, source, sources) {
        strings_add_once(run->arena, &from, source->node->id);
    }
    json_put_strings(run->arena, run_details(run), "from", from);
    json_put_strings(run->arena, run_details(run), "to", run->command->move.to);
    json_put_bool(run->arena, run_details(run), "forced", run->command->move.is_forced);
}

void move_tokens(Run *run, Execution *process) {
    List targets = move_targets(run, process);
    List sources = move_sources(run, process);
    if (run_failed(run)) {
        return;
    }
    record(run, sources);
    /* A step that is moved to is asked for real. */
    json_remove(run->instance->approvals, "repeats");
    json_remove(run->instance->approvals, "carry");
    controls_follow_move(run, process, targets);
    const Scope *scope = common_scope(sources, targets);
    /* Each element of a multi-instance sub-process has a move of its own. */
    LIST_EACH (Execution, first, sources) {
        Execution *holder = lift(first, scope)->parent;
        List tokens = {0};
        LIST_EACH (Execution, source, sources) {
            Execution *token = lift(source, scope);
            if (token->parent == holder && !token->is_removed && !list_contains(tokens, token)) {
                list_append(run->arena, &tokens, token);
            }
        }
        if (tokens.count) {
            move_in(run, holder, tokens, targets);
        }
    }
}
