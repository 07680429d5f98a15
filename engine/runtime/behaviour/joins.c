/* Parallel and inclusive joins. A join takes one token from each incoming flow, so two tokens on
 * one flow never fire it. Flowable only counts arrivals, and does. */
#include "engine/definition/model/join_rule.h"
#include "engine/runtime/behaviour/behaviour.h"

bool node_is_join(const Node *node) {
    return node->incoming.count > 1 &&
           (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY);
}

Execution *join_hold(Run *run, Execution *scope, const Node *join, Input input, Number number) {
    Execution *token = execution_add(run, scope, EXECUTION_AT_JOIN, join, number);
    token->arrival = input;
    return token;
}

/* The oldest token on each flow that has one. `is_filled` may be NULL. */
static List waiting_tokens(Run *run, const Execution *scope, const Node *join, bool *is_filled) {
    g_autoptr(GHashTable) by_flow = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_EACH (Execution, token, scope->children) {
        if (token->node == join && !g_hash_table_contains(by_flow, token->arrival.flow_id)) {
            g_hash_table_insert(by_flow, (char *)token->arrival.flow_id, token);
        }
    }
    List tokens = {0};
    for (size_t i = 0; i < join->incoming.count; i++) {
        const Flow *flow = join->incoming.items[i];
        Execution *token = g_hash_table_lookup(by_flow, flow->id);
        if (token) {
            list_append(run->arena, &tokens, token);
        }
        if (is_filled) {
            is_filled[i] = token != NULL;
        }
    }
    return tokens;
}

static void fire(Run *run, Execution *scope, const Node *join, List tokens) {
    Arrival arrival = {.scope = scope, .node = join, .is_joined = true};
    LIST_EACH (Execution, token, tokens) {
        list_append(run->arena, &arrival.inputs, &token->arrival);
        arrival.execution = arrival.execution ? arrival.execution : token->number;
        execution_remove(run, token, NULL);
    }
    agenda_add(run, arrival);
}

void join_arrive(Run *run, const Arrival *arrival) {
    const Node *join = arrival->node;
    const Input *input = list_first(arrival->inputs);
    join_hold(run, arrival->scope, join, *input, arrival->execution);
    if (join->kind != NODE_PARALLEL_GATEWAY ||
        arrival->scope->children.count < join->incoming.count) {
        return;
    }
    List tokens = waiting_tokens(run, arrival->scope, join, NULL);
    if (tokens.count == join->incoming.count) {
        fire(run, arrival->scope, join, tokens);
    }
}

static bool fire_if_unblocked(Run *run, Execution *scope, const Node *join) {
    bool *is_filled = ARENA_ARRAY(run->arena, bool, join->incoming.count);
    List tokens = waiting_tokens(run, scope, join, is_filled);
    const bool *blocks = inclusive_join_blockers(run->arena, join, is_filled);
    LIST_EACH (const Execution, other, scope->children) {
        if (other->kind != EXECUTION_LISTENER && blocks[other->node->index]) {
            return false;
        }
    }
    fire(run, scope, join, tokens);
    return true;
}

static bool fire_in(Run *run, Execution *scope) {
    List tried = {0};
    LIST_EACH (Execution, child, scope->children) {
        if (child->kind == EXECUTION_AT_JOIN && child->node->kind == NODE_INCLUSIVE_GATEWAY &&
            !list_contains(tried, child->node)) {
            if (fire_if_unblocked(run, scope, child->node)) {
                return true;
            }
            list_append(run->arena, &tried, child->node);
        }
    }
    bool has_fired = false;
    LIST_EACH (Execution, child, scope->children) {
        has_fired |= fire_in(run, child);
    }
    LIST_EACH (Execution, undoing, scope->undoings) {
        has_fired |= fire_in(run, undoing);
    }
    return has_fired;
}

bool inclusive_joins_fire(Run *run) {
    return fire_in(run, run->instance->root);
}
