/* The promise: in every scope, the tokens stand where going forward could have put them. */
#include "tests/property/walk.h"
#include "tests/support/token_game.h"

enum {
    STATES_MAX = 1500
};

static bool prepare_game(Walk *walk, const Model *model, const Scope *scope) {
    TokenGame *game = token_game_new(walk->arena, model, scope, STATES_MAX);
    g_hash_table_insert(walk->games, (void *)scope, game);
    return token_game_play(game, ANY_FAULT) == 0;
}

bool games_prepare(Walk *walk, const Model *model) {
    bool is_sound = true;
    LIST_EACH (const Process, process, model->processes) {
        is_sound = is_sound && prepare_game(walk, model, &process->scope);
        LIST_EACH (const Node, node, process->all_nodes) {
            is_sound = is_sound && (!node->body || prepare_game(walk, model, node->body));
        }
    }
    return is_sound;
}

static Marking marking_in(const Walk *walk, const Execution *scope, const TokenGame *game) {
    Marking marking = {0};
    LIST_EACH (const Execution, token, scope->children) {
        if (token->kind == EXECUTION_LISTENER || token->node->kind == NODE_EVENT_SUB_PROCESS ||
            token_game_is_apart(game, token->node)) {
            continue;
        }
        if (token->kind == EXECUTION_AT_JOIN) {
            list_append(walk->arena, &marking.flows,
                        process_find_flow(scope->definition->process, token->arrival.flow_id));
        } else {
            list_append(walk->arena, &marking.nodes, token->node);
        }
    }
    return marking;
}

/* In the game a cancel end is over at once. Here it waits for the handlers, and must be alone. */
static bool is_being_cancelled(Marking marking) {
    const Node *node = list_first(marking.nodes);
    return marking.nodes.count == 1 && !marking.flows.count && node->kind == NODE_END_EVENT &&
           node->trigger.kind == TRIGGER_CANCEL;
}

static void check_marking(Walk *walk, const Execution *scope) {
    TokenGame *game = g_hash_table_lookup(walk->games, execution_body(scope));
    Marking marking = marking_in(walk, scope, game);
    const char *name = scope->node ? scope->node->id : scope->definition->process->key;
    if (marking.nodes.count + marking.flows.count == 0 || is_being_cancelled(marking) ||
        token_game_has_reached(game, marking)) {
        trial_count(walk->trial, "marking reached");
        return;
    }
    /* An admin may put tokens where no run would, as long as nothing can go wrong from there. */
    if (!walk->has_moved) {
        trial_fail(walk->trial, "no run puts the tokens of %s there", name);
    } else if (token_game_play_from(game, marking, ANY_FAULT) & ~FAULT(VERDICT_UNDECIDED)) {
        trial_fail(walk->trial, "the tokens of %s are not safe there", name);
    } else {
        trial_count(walk->trial, "marking safe after a move");
    }
}

static int count_listeners(const Execution *execution, const Node *event) {
    int count = 0;
    LIST_EACH (const Execution, child, execution->children) {
        count += child->kind == EXECUTION_LISTENER && child->node == event;
    }
    return count;
}

/* A timer that does not interrupt may have run out. */
static void check_is_awaited(Walk *walk, const Execution *execution, const Node *event) {
    int count = count_listeners(execution, event);
    if (count > 1 ||
        (count == 0 && (event->trigger.is_interrupting || event->trigger.kind != TRIGGER_TIMER))) {
        trial_fail(walk->trial, "%s is awaited %d times", event->id, count);
    }
}

static void check_listeners(Walk *walk, const Execution *execution) {
    if (execution->node && execution->visit && !execution->seat) {
        LIST_EACH (const Node, event, execution->node->boundary_events) {
            check_is_awaited(walk, execution, event);
        }
    }
    if (execution_body(execution) && !execution->is_cut_short) {
        LIST_EACH (const Node, handler, execution_body(execution)->event_sub_processes) {
            check_is_awaited(walk, execution, handler->body->start);
        }
    }
}

void check_tokens(Walk *walk) {
    if (walk_is_over(walk)) {
        return;
    }
    LIST_EACH (const Execution, execution,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        check_listeners(walk, execution);
        if (execution_body(execution)) {
            check_marking(walk, execution);
        }
    }
}
