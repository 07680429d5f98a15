/* Tokens rest on flows, in activities and in events that have just fired. They pass all else. */
#include "engine/definition/model/escalation.h"
#include "engine/definition/model/join_rule.h"
#include "tests/support/token_game_rules.h"

typedef struct Turn {
    const Rules *rules;
    Arena *arena;
    const char *state;
    List moves;
} Turn;

char *state_new(const Rules *rules) {
    size_t size = rules->scope->flows.count + 2 * rules->scope->nodes.count;
    return arena_own(rules->arena, g_strnfill(size, '0'), g_free);
}

size_t node_place(const Node *node) {
    return node->scope->flows.count + (size_t)node->index;
}

size_t fired_place(const Node *event) {
    return node_place(event) + event->scope->nodes.count;
}

static char *changed(const Turn *turn, const char *state, size_t place, int by) {
    char *copy = arena_copy_string(turn->arena, state);
    copy[place] = (char)(copy[place] + by);
    return copy;
}

static void add_move(Turn *turn, const Node *node, List flows, const char *state) {
    GameMove *move = ARENA_NEW(turn->arena, GameMove);
    *move = (GameMove){node, flows, arena_copy_string(turn->arena, state)};
    LIST_EACH (const Flow, flow, flows) {
        TriggerKind kind = flow->target->trigger.kind;
        if ((flow->target->kind == NODE_END_EVENT && escalation_ends_scope(flow->target)) ||
            kind == TRIGGER_TERMINATE || kind == TRIGGER_CANCEL || kind == TRIGGER_ERROR) {
            move->state = NULL;
        } else if (move->state) {
            move->state[flow->index]++;
        }
    }
    list_append(turn->arena, &turn->moves, move);
}

/* The flows that the engine takes when just the conditions in `holding` are true. */
static List flows_taken(Arena *arena, const Node *node, unsigned holding) {
    List taken = {0};
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        if (flow != node->default_flow && (!flow->condition || (holding >> i & 1))) {
            list_append(arena, &taken, flow);
        }
    }
    return taken.count || !node->default_flow ? taken : list_of_one(arena, node->default_flow);
}

static void leave(Turn *turn, const Node *node, const Node *told, const char *state) {
    if (node->kind == NODE_PARALLEL_GATEWAY || !node->outgoing.count) {
        add_move(turn, told, node->outgoing, state);
        return;
    }
    unsigned conditional = 0;
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        conditional |= (unsigned)(flow->condition != NULL) << i;
        if (node->kind == NODE_EXCLUSIVE_GATEWAY || node->kind == NODE_EVENT_GATEWAY) {
            add_move(turn, told, list_of_one(turn->arena, flow), state);
        }
    }
    if (node->kind == NODE_EXCLUSIVE_GATEWAY || node->kind == NODE_EVENT_GATEWAY) {
        return;
    }
    for (unsigned holding = 0; holding <= conditional; holding++) {
        List taken = holding & ~conditional ? (List){0} : flows_taken(turn->arena, node, holding);
        if (taken.count) {
            add_move(turn, told, taken, state);
        }
    }
}

static void move_out_of(Turn *turn, const Node *node) {
    const Rules *rules = turn->rules;
    char *without = changed(turn, turn->state, node_place(node), -1);
    LIST_EACH (const Node, event, node->boundary_events) {
        without[fired_place(event)] = '0';
    }
    if (rules->completes[node->index]) {
        leave(turn, node, NULL, without);
    }
    if (rules->can_end_scope[node->index]) {
        add_move(turn, NULL, (List){0}, NULL);
    }
    LIST_EACH (const Node, event, node->boundary_events) {
        if (!rules->can_fire[event->index] || rules->starts_apart[event->index] ||
            turn->state[fired_place(event)] != '0') {
            continue;
        }
        const Trigger *trigger = &event->trigger;
        char *state =
            changed(turn, trigger->is_interrupting ? without : turn->state, node_place(event), 1);
        if (!trigger->is_interrupting && trigger->kind == TRIGGER_TIMER &&
            trigger->timer_kind != TIMER_CYCLE && !event->host->loop) {
            state[fired_place(event)] = '1';
        }
        add_move(turn, event, (List){0}, state);
    }
}

static bool is_blocked(const Turn *turn, const Node *join, const bool *is_filled) {
    const bool *blocks = inclusive_join_blockers(turn->arena, join, is_filled);
    bool is_blocked = false;
    LIST_EACH (const Flow, flow, join->scope->flows) {
        is_blocked |= turn->state[flow->index] != '0' && blocks[flow->target->index];
    }
    LIST_EACH (const Node, node, join->scope->nodes) {
        is_blocked |= turn->state[node_place(node)] != '0' && blocks[node->index];
    }
    return is_blocked;
}

static void move_through_join(Turn *turn, const Node *join) {
    bool *is_filled = ARENA_ARRAY(turn->arena, bool, join->incoming.count);
    char *without = arena_copy_string(turn->arena, turn->state);
    size_t filled = 0;
    for (size_t i = 0; i < join->incoming.count; i++) {
        const Flow *flow = join->incoming.items[i];
        is_filled[i] = turn->state[flow->index] != '0';
        without[flow->index] = (char)(without[flow->index] - is_filled[i]);
        filled += is_filled[i];
    }
    if (join->kind == NODE_PARALLEL_GATEWAY ? filled == join->incoming.count
                                            : !is_blocked(turn, join, is_filled)) {
        leave(turn, join, join, without);
    }
}

static void move_into(Turn *turn, const Node *node) {
    LIST_EACH (const Flow, flow, node->incoming) {
        if (turn->state[flow->index] == '0') {
            continue;
        }
        if (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY) {
            move_through_join(turn, node);
            return;
        }
        char *without = changed(turn, turn->state, (size_t)flow->index, -1);
        if (node_is_activity(node)) {
            add_move(turn, node, (List){0}, changed(turn, without, node_place(node), 1));
        } else {
            leave(turn, node, node, without);
        }
    }
}

List moves_in(const Rules *rules, Arena *arena, const char *state) {
    Turn turn = {rules, arena, state, {0}};
    LIST_EACH (const Node, node, rules->scope->nodes) {
        move_into(&turn, node);
        if (state[node_place(node)] != '0') {
            move_out_of(&turn, node);
        }
    }
    return turn.moves;
}
