/* Going back, for a search that looks for runs. It puts the tokens where they were on its own way
 * here, which is only a guess where branches run side by side. */
#include <string.h>

#include "validator/proof/search.h"

/* `step` is the state in which the target was finished. The values stay as they are. */
static void go_back(Search *search, const State *state, const State *step, Deed deed) {
    const State *then = step->parent;
    State next;
    state_follow(&next, state);
    next.move.deed = deed;
    next.way_back = (uint32_t)spot_of(search->ground, deed.node)->index << 4 | deed.kind;
    next.last_step = then->last_step;
    next.token_count = then->token_count;
    memcpy(next.tokens, then->tokens, sizeof next.tokens);
    const Spot *target = spot_of(search->ground, step->move.deed.node);
    token_take(&next, place_of(target, PHASE_OPEN));
    token_arrive(search, &next, target);
    next.signed_steps = then->signed_steps;
    next.has_one_signer_twice = then->has_one_signer_twice;
    next.may_repeat = false;
    next.is_refused = then->is_refused;
    bool is_target = list_contains(search->control->approved_by, step->move.deed.node);
    if (then->approval != APPROVAL_STANDS) {
        bool is_offered = deed.carries && !is_target && state->approval != APPROVAL_NONE;
        next.approval = is_offered ? APPROVAL_TO_CARRY : APPROVAL_NONE;
        next.changed = is_offered ? next.changed : NO_FIELD;
        next.approved_in = is_offered ? next.approved_in : 0;
    }
    search_add(search, &next);
}

static void reject_from(Search *search, const State *state, const Node *source) {
    List tried = {0};
    for (const State *step = state->last_step; step; step = step->parent->last_step) {
        const Node *target = step->move.deed.node;
        if (list_contains(tried, target) || !ground_may_return(search->ground, source, target)) {
            continue;
        }
        list_append(search->arena, &tried, target);
        Deed deed = {.kind = DEED_REJECT, .node = source, .target = target};
        if (source->reject.resume != RESUME_CARRY) {
            go_back(search, state, step, deed);
        }
        if (source->reject.resume != RESUME_REPLAY) {
            deed.carries = true;
            go_back(search, state, step, deed);
        }
    }
}

static bool is_initiators(const Node *node) {
    return node->kind == NODE_START_EVENT || node->assignment.is_initiator;
}

void returns_make(Search *search, const State *state) {
    for (int i = 0; i < state->token_count; i++) {
        const Node *node = place_spot(search->ground, state->tokens[i])->node;
        if (node->kind == NODE_USER_TASK) {
            reject_from(search, state, node);
        }
    }
    const State *first = state->last_step;
    const State *second = NULL;
    if (first && first->move.deed.node->kind == NODE_USER_TASK) {
        go_back(search, state, first,
                (Deed){.kind = DEED_TAKE_BACK, .node = first->move.deed.node});
    }
    while (first && first->parent->last_step) {
        second = first;
        first = first->parent->last_step;
    }
    if (first && first->move.deed.node->kind == NODE_START_EVENT) {
        const State *step = second && is_initiators(second->move.deed.node) ? second : first;
        go_back(search, state, step, (Deed){.kind = DEED_RECALL, .node = step->move.deed.node});
    }
}
