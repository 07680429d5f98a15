/* Whether a model could have put its tokens where the other engine has them. That engine lets a
 * caller move any token anywhere, so some of its requests hang at a join or ask people twice. */
#include "engine/analysis/soundness/token_rules.h"
#include "engine/runtime/adopt/adopt.h"

static const ErrorType UNREACHABLE = {
    "state_unreachable",
    ERROR_REFUSED,
    {"Its model could not have reached this state: {reason}", "其模型不可能到达此状态：{reason}"},
    {"Its tokens were probably moved by hand. Mend it in the old engine, or finish it there.",
     "其令牌可能被人为移动过。请在原引擎中修正或办结该申请。"}};

static const Text NO_PATH = {"no path leads to “{step}”.", "没有路径通向“{step}”。"};
static const Text NO_FORK = {"no fork leads to both “{step}” and “{other}”.",
                             "没有分支能同时到达“{step}”和“{other}”。"};
static const Text NO_BRANCH = {"no branch can have brought the token at “{step}”.",
                               "“{step}”处的令牌不可能来自任何分支。"};

static void refuse(Run *run, Text reason, const Node *node, const Node *other) {
    Json *params = params_to_json(run->arena, PARAMS("step", node ? node_label(node) : NULL,
                                                     "other", other ? node_label(other) : NULL));
    json_put_text(run->arena, params, "reason", text_fill(run->arena, reason, params));
    if (!run_failed(run)) {
        error_raise_with(run->error, &UNREACHABLE, params);
    }
}

/* Once for each token. An event sub-process is no part of the flow. */
static List nodes_of_tokens(Run *run, const Execution *scope) {
    List nodes = {0};
    LIST_EACH (const Execution, token, scope->children) {
        if (token->kind != EXECUTION_LISTENER && token->node->kind != NODE_EVENT_SUB_PROCESS) {
            list_append(run->arena, &nodes, token->node);
        }
    }
    return nodes;
}

/* The join's flows that have no token: those on which one can still come, or the others. */
static List empty_flows(Run *run, const Execution *scope, const Node *join, bool can_be_filled) {
    const bool *is_reached = nodes_reached_avoiding(run->arena, nodes_of_tokens(run, scope), join);
    List flows = {0};
    LIST_EACH (const Flow, flow, join->incoming) {
        bool is_empty = true;
        LIST_EACH (const Execution, token, scope->children) {
            is_empty &= !string_equals(token->arrival.flow_id, flow->id);
        }
        if (is_empty && is_reached[flow->source->index] == can_be_filled) {
            list_append(run->arena, &flows, flow);
        }
    }
    return flows;
}

void adopt_settle_joins(Run *run, const Execution *scope) {
    LIST_EACH (Execution, token, scope->children) {
        if (token->kind != EXECUTION_AT_JOIN || token->arrival.flow_id) {
            continue;
        }
        const Flow *flow = list_first(empty_flows(run, scope, token->node, false));
        if (!flow) {
            refuse(run, NO_BRANCH, token->node, NULL);
            return;
        }
        token->arrival.flow_id = flow->id;
    }
}

static void check_joins(Run *run, const Execution *scope) {
    LIST_EACH (const Execution, token, scope->children) {
        const Node *join = token->node;
        if (token->kind == EXECUTION_AT_JOIN && join->kind == NODE_PARALLEL_GATEWAY &&
            (empty_flows(run, scope, join, false).count ||
             !empty_flows(run, scope, join, true).count)) {
            refuse(run, VERDICT_REASONS[VERDICT_JOIN_DEADLOCK], join, NULL);
        }
    }
}

static bool can_split(const Node *node) {
    LIST_EACH (const Node, event, node->boundary_events) {
        if (node_starts_side_path(event)) {
            return true;
        }
    }
    return node_can_fork(node);
}

/* A list with, for each node that can split a token, what each of its ways out reaches. A host
 * keeps its token, so staying is one of its ways. */
static List find_splits(Arena *arena, const Scope *body) {
    List splits = {0};
    LIST_EACH (const Node, node, body->nodes) {
        if (!can_split(node)) {
            continue;
        }
        List *ways = ARENA_NEW(arena, List);
        List firsts = node_successors(arena, node);
        if (node->boundary_events.count) {
            list_append(arena, &firsts, node);
        }
        LIST_EACH (const Node, first, firsts) {
            list_append(arena, ways, nodes_reached(arena, body, list_of_one(arena, first), true));
        }
        list_append(arena, &splits, ways);
    }
    return splits;
}

static bool can_coexist(List splits, const Node *one, const Node *other) {
    LIST_EACH (const List, ways, splits) {
        LIST_EACH (const bool, first, *ways) {
            LIST_EACH (const bool, second, first[one->index] ? *ways : (List){0}) {
                if (second != first && second[other->index]) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void check_paths(Run *run, const Scope *body, List nodes) {
    Arena *arena = run->arena;
    const bool *is_reached = nodes_reached(arena, body, scope_entries(arena, body), true);
    List splits = nodes.count > 1 ? find_splits(arena, body) : (List){0};
    for (size_t i = 0; i < nodes.count && !run_failed(run); i++) {
        const Node *node = nodes.items[i];
        if (!is_reached[node->index]) {
            refuse(run, NO_PATH, node, NULL);
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            const Node *other = nodes.items[earlier];
            if (!can_coexist(splits, other, node)) {
                refuse(run, other == node ? VERDICT_REASONS[VERDICT_TOKEN_DUPLICATE] : NO_FORK,
                       other, node);
            }
        }
    }
}

/* A sound model reaches only states from which it can finish. */
static void check_can_finish(Run *run, const Execution *scope) {
    Marking marking = {.is_cut_short = scope->is_cut_short};
    LIST_EACH (const Execution, token, scope->children) {
        if (token->kind == EXECUTION_AT_JOIN) {
            list_append(run->arena, &marking.flows,
                        process_find_flow(scope->definition->process, token->arrival.flow_id));
        } else if (token->kind != EXECUTION_LISTENER) {
            list_append(run->arena, &marking.nodes, token->node);
        }
    }
    Soundness found = soundness_of_marking(run->arena, execution_body(scope), marking);
    if (found.verdict != VERDICT_SOUND) {
        refuse(run, VERDICT_REASONS[found.verdict], found.node, NULL);
    }
}

void adopt_check_scope(Run *run, const Execution *scope) {
    check_joins(run, scope);
    check_paths(run, execution_body(scope), nodes_of_tokens(run, scope));
    if (!run_failed(run) && scope->definition->is_sound) {
        check_can_finish(run, scope);
    }
}
