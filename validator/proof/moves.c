/* What can happen next in a state, going forward. */
#include <string.h>

#include "engine/definition/model/escalation.h"
#include "validator/proof/search.h"

enum {
    SPLIT_FIELDS_MAX = 2 /* at one move */
};

/* Of the tokens that can move, only those with the earliest turn do. */
typedef enum Turn {
    TURN_AT_ONCE, /* and of these, only the first */
    TURN_WHEN_STILL,
    TURN_ANY_TIME,
} Turn;

/* One token, about to move. */
typedef struct Mover {
    Search *search;
    const State *state;
    const Spot *spot;
    uint16_t place;
    bool stays; /* it stood for several, and more than one is left */
} Mover;

static int position_in(List steps, const Node *node) {
    for (size_t i = 0; i < steps.count; i++) {
        if (steps.items[i] == node) {
            return (int)i;
        }
    }
    return -1;
}

static void begin(const Mover *mover, State *next) {
    state_follow(next, mover->state);
    if (!mover->stays) {
        token_take(next, mover->place);
    }
}

/* Each field keeps its value or takes a new one. `voided` does take one, unless it is NO_FIELD. */
static void write_fields(State *next, Fields fields, const Regions *gives, uint64_t voided) {
    EACH_BIT(field, fields) {
        if (field == voided) {
            next->changed = (uint8_t)field;
            next->approved_in = next->values[field];
            next->values[field] = 0;
            next->move.voids = true;
        }
        next->values[field] |= gives[field];
    }
    next->move.written = fields;
}

/* The covered fields of which a write may be the first to void the approval. */
static Fields voidable(const Search *search, const State *state, Fields fields) {
    return state->approval != APPROVAL_NONE && state->changed == NO_FIELD ? fields & search->covered
                                                                          : 0;
}

/* Where one field is covered, a write that does not void the approval has left it as it was. */
static Fields left_alone(const Search *search, const State *state, uint64_t voided) {
    bool covers_one = !(search->covered & (search->covered - 1));
    return covers_one && voided == NO_FIELD ? voidable(search, state, search->covered) : 0;
}

static void leave(const Mover *mover, State *next) {
    if (mover->spot->reads & mover->search->followed) {
        token_add(mover->search, next, place_of(mover->spot, PHASE_LEAVING));
        search_add(mover->search, next);
    } else {
        token_route(mover->search, next, mover->spot);
    }
}

/* Leaves with each choice of regions for `fields` at which the control does not apply. */
static void leave_unless_it_applies(const Mover *mover, const State *base, Fields fields) {
    Search *search = mover->search;
    const Test *when = &search->when;
    uint64_t field = fields ? (uint64_t)__builtin_ctzll(fields) : 0;
    EACH_BIT(region, fields ? base->values[field] : BIT(0)) {
        State next;
        memcpy(&next, base, base->size);
        next.last_step = base->last_step == base ? &next : base->last_step;
        if (fields) {
            next.values[field] = BIT(region);
            next.move.narrowed |= BIT(field);
            leave_unless_it_applies(mover, &next, fields & ~BIT(field));
        } else if (test_may_give(search, &next, when, TRUTH_NO)) {
            next.has_one_signer_twice = true;
            leave(mover, &next);
        }
    }
}

/* Where the control does not apply yet, the engine lets one person approve both steps. */
static void sign(const Mover *mover, State *next, int position) {
    Fields reads = mover->search->when.reads;
    if ((next->signed_steps & ~BIT(position)) && !next->has_one_signer_twice) {
        leave_unless_it_applies(mover, next,
                                __builtin_popcountll(reads) <= SPLIT_FIELDS_MAX ? reads : 0);
        /* A later signer's change can make it apply after all. */
        if (mover->spot->node->multi_instance && (mover->spot->writes & reads)) {
            State late;
            memcpy(&late, next, next->size);
            late.last_step = next->last_step == next ? &late : next->last_step;
            late.has_one_signer_twice = true;
            late.move.deed.is_edited_late = true;
            leave(mover, &late);
        }
    }
    next->signed_steps |= (uint32_t)BIT(position);
}

/* A repeat passes only if the earlier approval is there when its step opens. */
static bool has_open_approver(const Search *search, const State *state) {
    LIST_EACH (const Node, step, search->control->approved_by) {
        if (tokens_hold(state, place_of(spot_of(search->ground, step), PHASE_OPEN))) {
            return true;
        }
    }
    return false;
}

static void finish_with(const Mover *mover, Passing passing, uint64_t voided) {
    const Search *search = mover->search;
    const Spot *spot = mover->spot;
    bool is_done = passing == BY_PERSON || passing == BY_INITIATOR;
    State next;
    begin(mover, &next);
    next.move.deed = (Deed){.kind = DEED_FINISH, .node = spot->node, .passing = passing};
    bool is_outvoted = passing == BY_VOTES && voided != NO_FIELD && !search->manner.proves;
    next.approval = is_outvoted ? APPROVAL_STANDS : next.approval;
    next.may_repeat |= search->seeks_repeat && passing == BY_PERSON &&
                       spot->node->kind == NODE_USER_TASK && !has_open_approver(search, &next);
    Fields fields =
        is_done || is_outvoted || search->manner.proves ? spot->writes & search->followed : 0;
    bool approves = passing == BY_PERSON && voided == NO_FIELD &&
                    list_contains(search->control->approved_by, spot->node);
    write_fields(&next, approves ? fields : fields & ~left_alone(search, mover->state, voided),
                 spot->gives, voided);
    EACH_BIT(field, fields) {
        next.values[field] &= ~spot->bars[field];
        if (!next.values[field]) {
            return;
        }
    }
    if (approves) {
        next.approval = APPROVAL_STANDS;
        next.changed = NO_FIELD;
        next.approved_in = 0;
    } else if (passing == BY_CARRY && !search->manner.proves) {
        next.approval = APPROVAL_STANDS;
    }
    next.last_step = spot->node->is_barrier              ? NULL
                     : is_done && spot_asks_people(spot) ? &next
                                                         : next.last_step;
    int position = position_in(search->control->different, spot->node);
    if (passing == BY_PERSON && position >= 0) {
        sign(mover, &next, position);
    }
    leave(mover, &next);
}

static bool may_pass(const Mover *mover, Passing passing) {
    const Search *search = mover->search;
    const State *state = mover->state;
    if (passing == BY_REPEAT) {
        return search->manner.proves || state->may_repeat;
    }
    if (passing == BY_SKIP) {
        return test_may_give(search, state, &mover->spot->skip, TRUTH_YES);
    }
    return passing != BY_CARRY || search->manner.proves ||
           (state->approval == APPROVAL_TO_CARRY && state->changed != NO_FIELD &&
            !step_watches(search->arena, mover->spot->node,
                          cut_at(search->ground, state->changed)));
}

/* A proof lets a condition come true at any time. A run that is to be played needs the values. */
static bool may_come_true(Search *search, const State *state, const Node *event) {
    const Test *awaited = &spot_of(search->ground, event)->awaited;
    return search->manner.proves || (!search_learn(search, state, awaited) &&
                                     test_may_give(search, state, awaited, TRUTH_YES));
}

/* Likewise, no run can be played in which a step goes on although a condition has cancelled it. */
static bool may_go_on(Search *search, const State *state, const Node *step) {
    LIST_EACH (const Node, event, search->manner.proves ? (List){0} : step->boundary_events) {
        const Test *awaited = &spot_of(search->ground, event)->awaited;
        if (awaited->expression && event->trigger.is_interrupting &&
            (search_learn(search, state, awaited) ||
             !test_may_give(search, state, awaited, TRUTH_NO))) {
            return false;
        }
    }
    return may_come_true(search, state, step);
}

static void finish(const Mover *mover) {
    Search *search = mover->search;
    const Spot *spot = mover->spot;
    if (!may_go_on(search, mover->state, spot->node)) {
        return;
    }
    int position = position_in(search->control->approved_by, spot->node);
    if (position >= 0 && search_learn(search, mover->state, &spot->skip)) {
        return;
    }
    EACH_BIT(passing, position >= 0 ? search->passings[position] : BIT(BY_PERSON)) {
        if (!may_pass(mover, (Passing)passing)) {
            continue;
        }
        /* The earliest change goes first, since a later step may be carried and change nothing. */
        bool may_void = passing == BY_PERSON ? position < 0 || search->manner.expects_take_back
                                             : passing == BY_INITIATOR || search->manner.proves;
        Fields voids = may_void ? voidable(search, mover->state, spot->writes) : 0;
        bool is_outvoted = passing == BY_VOTES && !search->manner.proves;
        EACH_BIT(field, is_outvoted ? spot->writes & search->covered : voids) {
            finish_with(mover, (Passing)passing, field);
        }
        finish_with(mover, (Passing)passing, NO_FIELD);
    }
}

static void write_what_was_undone(const Mover *mover, uint64_t voided) {
    Search *search = mover->search;
    State next;
    state_follow(&next, mover->state);
    Fields fields = mover->spot->undone_writes & search->followed;
    write_fields(&next, fields & ~left_alone(search, mover->state, voided),
                 search->ground->any_gives, voided);
    search_add(search, &next);
}

static bool may_throw(const Spot *spot) {
    const Node *node = spot->node;
    if (node_escalates(node)) {
        return true;
    }
    return node->kind == NODE_END_EVENT
               ? node->trigger.kind == TRIGGER_ERROR
               : node->kind == NODE_SERVICE_TASK || node->kind == NODE_CALL_ACTIVITY ||
                     (node->body && !spot->is_scope);
}

static bool is_cancelled(const Search *search, const State *state, const Scope *transaction) {
    for (int i = 0; i < state->token_count; i++) {
        const Node *node = place_spot(search->ground, state->tokens[i])->node;
        if (node->scope == transaction && node->kind == NODE_END_EVENT &&
            node->trigger.kind == TRIGGER_CANCEL) {
            return true;
        }
    }
    return false;
}

static bool may_fire(Search *search, const State *state, const Node *event, const Scope *inside) {
    if (event->trigger.condition) {
        return may_come_true(search, state, event);
    }
    if (event->trigger.kind == TRIGGER_CANCEL && inside) {
        return is_cancelled(search, state, inside);
    }
    bool has_cause =
        (event->trigger.kind != TRIGGER_ERROR && event->trigger.kind != TRIGGER_ESCALATION) ||
        !inside;
    for (int i = 0; i < state->token_count && !has_cause; i++) {
        const Spot *spot = place_spot(search->ground, state->tokens[i]);
        has_cause = may_throw(spot) && scope_contains(inside, spot->node);
    }
    return has_cause;
}

static bool interrupts(const Node *event) {
    return event->trigger.is_interrupting || event->trigger.kind == TRIGGER_ERROR;
}

static void fire_boundary_events(const Mover *mover) {
    Search *search = mover->search;
    const Scope *inside = mover->spot->is_scope ? mover->spot->node->body : NULL;
    LIST_EACH (const Node, event, mover->spot->node->boundary_events) {
        if (!may_fire(search, mover->state, event, inside)) {
            continue;
        }
        State next;
        state_follow(&next, mover->state);
        if (interrupts(event)) {
            begin(mover, &next);
        }
        if (interrupts(event) && inside) {
            tokens_clear(search->ground, &next, inside);
        }
        token_arrive(search, &next, spot_of(search->ground, event));
        search_add(search, &next);
    }
}

static void fire_event_sub_processes(Search *search, const State *state, const Scope *scope) {
    const Ground *ground = search->ground;
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        const Spot *spot = spot_of(ground, handler);
        LIST_EACH (const Node, event, handler->body->start_events) {
            if (!may_fire(search, state, event, scope) ||
                (spot->is_scope && tokens_hold(state, place_of(spot, PHASE_OPEN)))) {
                continue;
            }
            State next;
            state_follow(&next, state);
            if (interrupts(event)) {
                tokens_clear(ground, &next, scope);
            }
            token_add(search, &next, place_of(spot, PHASE_OPEN));
            if (spot->is_scope) {
                token_arrive(search, &next, spot_of(ground, event));
            }
            search_add(search, &next);
        }
    }
}

/* The token of an error or cancel end stays, until a catcher clears it away. */
static void end_path(const Mover *mover) {
    const Node *node = mover->spot->node;
    const Ground *ground = mover->search->ground;
    State next;
    begin(mover, &next);
    next.move.deed.node = node;
    next.is_refused |= node->refuses;
    if (node->trigger.kind == TRIGGER_TERMINATE) {
        tokens_clear(ground, &next,
                     node->trigger.terminates_all ? &ground->process->scope : node->scope);
    }
    if (node->trigger.kind != TRIGGER_CANCEL && node->trigger.kind != TRIGGER_ERROR) {
        search_add(mover->search, &next);
    }
}

static void choose_flows(const Mover *mover) {
    for (size_t i = 0; i < mover->spot->node->outgoing.count; i++) {
        if (search_learn(mover->search, mover->state, &mover->spot->tests[i])) {
            return;
        }
    }
    State next;
    begin(mover, &next);
    next.move.deed.node = mover->spot->node;
    token_route(mover->search, &next, mover->spot);
}

static void move_open_token(const Mover *mover, Turn turn) {
    Search *search = mover->search;
    const Spot *spot = mover->spot;
    if (escalation_ends_scope(spot->node)) {
        return; /* the token stays, until its catcher clears it away */
    }
    if (spot->node->kind == NODE_END_EVENT) {
        end_path(mover);
    } else if (node_is_gateway(spot->node)) {
        choose_flows(mover);
    } else if (!spot->is_scope || !tokens_lie_in(search->ground, mover->state, spot->node->body)) {
        finish(mover);
    }
    if (spot->is_scope && turn != TURN_ANY_TIME) {
        return;
    }
    fire_boundary_events(mover);
    if (spot->is_scope) {
        fire_event_sub_processes(search, mover->state, spot->node->body);
    }
    if (search->manner.proves && spot->can_reopen && spot->node == search->control->before) {
        State next;
        begin(mover, &next);
        token_arrive(search, &next, spot);
        search_add(search, &next);
    }
    if (search->manner.proves && (spot->undone_writes & search->followed)) {
        write_what_was_undone(mover, NO_FIELD);
        EACH_BIT(field, voidable(search, mover->state, spot->undone_writes)) {
            write_what_was_undone(mover, field);
        }
    }
}

static void move_token(const Mover *mover, Turn turn) {
    if (place_is_at_join(mover->search->ground, mover->place)) {
        join_try(mover->search, mover->state, mover->spot);
    } else if (mover->place == place_of(mover->spot, PHASE_OPEN)) {
        move_open_token(mover, turn);
    } else if (mover->place == place_of(mover->spot, PHASE_LEAVING)) {
        choose_flows(mover);
    } else if (search_judge(mover->search, mover->state)) {
        State next;
        begin(mover, &next);
        token_open(mover->search, &next, mover->spot);
        search_add(mover->search, &next);
    }
}

/* Whether it makes a difference to other tokens, or to the control, when this one moves. */
static bool timing_matters(const Search *search, const Spot *spot, uint16_t place) {
    const Ground *ground = search->ground;
    const Node *node = spot->node;
    if (place_is_at_join(ground, place)) {
        return node->kind == NODE_INCLUSIVE_GATEWAY || spot->feeds_inclusive_join;
    }
    bool seeks_company = !search->passings;
    return node == search->control->before || control_names_step(search->control, node) ||
           ((spot->reads | spot->writes | spot->undone_writes) & search->followed) ||
           (seeks_company && spot->may_be_last) || !node->outgoing.count || spot->is_scope ||
           spot->feeds_inclusive_join || (ground->has_scope_catchers && may_throw(spot));
}

static Turn turn_of(const Search *search, const State *state, uint16_t place) {
    const Ground *ground = search->ground;
    const Spot *spot = place_spot(ground, place);
    if (search->manner.is_loose) {
        return timing_matters(search, spot, place) ? TURN_ANY_TIME : TURN_AT_ONCE;
    }
    if (place_is_at_join(ground, place)) {
        return spot->node->kind == NODE_INCLUSIVE_GATEWAY ? TURN_WHEN_STILL : TURN_AT_ONCE;
    }
    if (place == place_of(spot, PHASE_OPEN) && spot->is_scope) {
        return tokens_lie_in(ground, state, spot->node->body) ? TURN_ANY_TIME : TURN_WHEN_STILL;
    }
    /* An escalation lingers, so that its catcher has a turn before the token goes on. */
    bool lingers = spot->waits || node_escalates(spot->node);
    return place == place_of(spot, PHASE_OPEN) && lingers ? TURN_ANY_TIME : TURN_AT_ONCE;
}

void moves_make(Search *search, const State *state) {
    if (!state->token_count && !state->is_refused && !search->control->before) {
        search_judge(search, state);
    }
    size_t count_before = search->move_count;
    for (Turn turn = TURN_AT_ONCE; turn <= TURN_ANY_TIME; turn++) {
        for (int i = 0; i < state->token_count; i++) {
            uint16_t place = state->tokens[i];
            if (turn_of(search, state, place) == turn) {
                bool stays = i > 0 && state->tokens[i - 1] == place;
                move_token(&(Mover){search, state, place_spot(search->ground, place), place, stays},
                           turn);
            }
            bool has_twin = i + 1 < state->token_count && state->tokens[i + 1] == place;
            if (turn == TURN_AT_ONCE && !has_twin &&
                (search->move_count > count_before || search->violation)) {
                return;
            }
        }
        if (turn == TURN_WHEN_STILL && search->move_count > count_before) {
            return;
        }
    }
    if (state->token_count && state->parent) {
        fire_event_sub_processes(search, state, &search->ground->process->scope);
    }
    if (state->token_count && search->manner.goes_back) {
        returns_make(search, state);
    }
}
