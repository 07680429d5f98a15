/* Whether the tokens of a scope can still finish after a move. */
#include "engine/analysis/soundness/token_rules.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/move/move.h"

static const ErrorType MOVE_UNSAFE = {
    "move_unsafe",
    ERROR_REFUSED,
    {"This move is not safe: {reason}", "此跳转不安全：{reason}"},
    {"Move the other branches too, or send `force` to do it all the same.",
     "请同时跳转其他分支，或使用 force 强制执行。"}};

/* Flags the nodes that the tokens can reach without passing the join. */
static const bool *reach_of(Run *run, List tokens, const Node *join) {
    List nodes = {0};
    LIST_EACH (const Execution, token, tokens) {
        if (token->kind != EXECUTION_LISTENER) {
            list_append(run->arena, &nodes, token->node);
        }
    }
    return nodes_reached_avoiding(run->arena, nodes, join);
}

static bool has_token_on(List tokens, const Flow *flow) {
    LIST_EACH (const Execution, token, tokens) {
        if (string_equals(token->arrival.flow_id, flow->id)) {
            return true;
        }
    }
    return false;
}

List move_flows_into(Run *run, const Execution *scope, List moved, const Node *join) {
    const bool *by_moved = reach_of(run, moved, join);
    const bool *by_others = reach_of(run, scope->children, join);
    List flows = {0};
    LIST_EACH (const Flow, flow, join->incoming) {
        int source = flow->source->index;
        if ((by_moved[source] || has_token_on(moved, flow)) && !by_others[source] &&
            !has_token_on(scope->children, flow)) {
            list_append(run->arena, &flows, flow);
        }
    }
    return flows;
}

static Marking marking_of(Run *run, const Execution *scope) {
    const Process *process = scope->definition->process;
    Marking marking = {.is_cut_short = scope->is_cut_short};
    LIST_EACH (const Execution, token, scope->children) {
        if (token->kind == EXECUTION_AT_JOIN) {
            list_append(run->arena, &marking.flows,
                        process_find_flow(process, token->arrival.flow_id));
        } else if (token->kind != EXECUTION_LISTENER &&
                   token->node->kind != NODE_EVENT_SUB_PROCESS) {
            list_append(run->arena, &marking.nodes, token->node);
        }
    }
    for (size_t i = run->agenda_done; i < run->agenda.count; i++) {
        const Arrival *arrival = run->agenda.items[i];
        const Input *input = list_first(arrival->inputs);
        if (arrival->scope == scope && input->flow_id) {
            list_append(run->arena, &marking.flows, process_find_flow(process, input->flow_id));
        } else if (arrival->scope == scope) {
            list_append(run->arena, &marking.nodes, arrival->node);
        }
    }
    return marking;
}

void move_check_scope(Run *run, const Execution *scope) {
    if (run_failed(run)) {
        return;
    }
    Soundness found =
        soundness_of_marking(run->arena, execution_body(scope), marking_of(run, scope));
    if (found.verdict == VERDICT_SOUND) {
        return;
    }
    Json *params =
        params_to_json(run->arena, PARAMS("step", found.node ? node_label(found.node) : NULL,
                                          "activityId", found.node ? found.node->id : NULL));
    json_put_text(run->arena, params, "reason",
                  text_fill(run->arena, VERDICT_REASONS[found.verdict], params));
    error_raise_with(run->error, &MOVE_UNSAFE, params);
}
