/* An admin's move was found safe with the other tokens where they stood then. An undo that leaves
 * the move standing, but takes tokens of its scope back, has to ask again. */
#include "engine/analysis/soundness/soundness.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/reject/undo.h"

typedef struct Forecast {
    const History *history;
    const bool *is_undone;
    const Waypoint *scope;
    Marking marking;
} Forecast;

static bool stands(const Forecast *forecast, Number visit) {
    const Waypoint *waypoint = history_find(forecast->history, visit);
    return waypoint && !forecast->is_undone[waypoint->index];
}

static void add_arrival(Forecast *forecast, const Node *join, const Input *input) {
    if (stands(forecast, input->visit)) {
        list_append(forecast->history->run->arena, &forecast->marking.flows,
                    process_find_flow(join->scope->process, input->flow_id));
    }
}

static void add_tokens_that_stay(Forecast *forecast) {
    Run *run = forecast->history->run;
    LIST_EACH (const Execution, token, execution_subtree(run->arena, run->instance->root)) {
        if (!token->node || execution_undoing(token) ||
            execution_scope_visit(token->parent) != forecast->scope->visit->number) {
            continue;
        }
        if (token->kind == EXECUTION_AT_JOIN) {
            add_arrival(forecast, token->node, &token->arrival);
        } else if (token->visit && stands(forecast, token->visit->number)) {
            list_append(run->arena, &forecast->marking.nodes, token->node);
        }
    }
}

static void add_tokens_that_return(Forecast *forecast, List targets) {
    Arena *arena = forecast->history->run->arena;
    LIST_EACH (const Waypoint, join, forecast->history->waypoints) {
        if (forecast->is_undone[join->index] && join->scope == forecast->scope && join->node &&
            node_is_join(join->node)) {
            LIST_EACH (const Input, input, join->visit->inputs) {
                add_arrival(forecast, join->node, input);
            }
        }
    }
    List entered = {0};
    LIST_EACH (const Waypoint, target, targets) {
        const Waypoint *step = target;
        while (step && step->scope != forecast->scope) {
            step = step->scope;
        }
        bool stays_open = step && step->execution && !forecast->is_undone[step->index];
        if (step && !stays_open && !list_contains(entered, step)) {
            list_append(arena, &entered, step);
            list_append(arena, &forecast->marking.nodes, step->node);
        }
    }
}

static bool is_safe_in(Forecast forecast, const Scope *body, List targets) {
    add_tokens_that_stay(&forecast);
    add_tokens_that_return(&forecast, targets);
    Arena *arena = forecast.history->run->arena;
    return soundness_of_marking(arena, body, forecast.marking).verdict == VERDICT_SOUND;
}

/* Whoever forces a move has given up on safety. */
static List scopes_with_a_move(const History *history, const bool *is_undone) {
    List scopes = {0};
    LIST_EACH (const Waypoint, move, history->waypoints) {
        if (move->visit->role == VISIT_MOVE && !move->visit->is_barrier &&
            !is_undone[move->index] && !list_contains(scopes, move->scope)) {
            list_append(history->run->arena, &scopes, move->scope);
        }
    }
    return scopes;
}

bool moves_stay_safe(const History *history, List targets, const bool *is_undone) {
    List unchecked = scopes_with_a_move(history, is_undone);
    LIST_EACH (const Waypoint, undone, unchecked.count ? history->waypoints : (List){0}) {
        if (!is_undone[undone->index] || !undone->node ||
            !list_contains(unchecked, undone->scope)) {
            continue;
        }
        list_remove(&unchecked, undone->scope);
        Forecast forecast = {.history = history, .is_undone = is_undone, .scope = undone->scope};
        if (!is_safe_in(forecast, undone->node->scope, targets)) {
            return false;
        }
    }
    return true;
}
