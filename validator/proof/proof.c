#include "validator/proof/search.h"

enum {
    RUNS_TRIED_MAX = 40 /* by one search */
};

/* The cheapest come first, and most controls are settled by the first two. */
static const Manner MANNERS[] = {
    {.proves = true, .is_loose = true},
    {.follows_routes = true},
    {.proves = true, .follows_routes = true, .is_loose = true},
    {.proves = true, .follows_routes = true},
    {.follows_routes = true, .is_loose = true},
    {.follows_routes = true, .goes_back = true},
    {.follows_routes = true, .goes_back = true, .expects_take_back = true},
};

const char *control_verdict_name(ControlVerdict verdict) {
    static const char *const NAMES[] = {"holds", "violated", "undecided"};
    return NAMES[verdict];
}

/* Whether a search that sees every state has then seen all that the engine can do. */
static bool can_be_proved(const Ground *ground, const Control *control, Manner manner) {
    const Node *before = control->before;
    bool has_races = ground->has_races;
    bool is_seen =
        !ground->is_beyond &&
        !(before && (spot_of(ground, before)->is_inside || before->loop ||
                     before->kind == NODE_START_EVENT || before->kind == NODE_EVENT_SUB_PROCESS));
    LIST_EACH (const Node, step, control->approved_by) {
        is_seen &= !step->loop;
        /* Its approvals are given some time before it passes. */
        has_races |= node_is_countersign(step);
    }
    LIST_EACH (const Node, step, control->different) {
        is_seen &= !step->loop && (!control->when || !spot_of(ground, step)->is_inside);
        has_races |= node_is_countersign(step);
    }
    LIST_EACH (const char, name, control->approved_by.count ? control->covers : (List){0}) {
        is_seen &= field_named(ground, name) != 0;
    }
    return is_seen && (manner.is_loose || !has_races || !ground->has_forks);
}

static Proof try_manner(Ground *ground, const Control *control, const unsigned *passings,
                        Manner manner) {
    Arena *arena = arena_new();
    Search search = search_new(ground, arena, control, passings, manner);
    Proof proof = {.verdict = CONTROL_UNDECIDED};
    if (manner.proves && !search_on(&search) && !search.is_cut_short) {
        proof.verdict = CONTROL_HOLDS;
    }
    for (int tried = 0; !manner.proves && tried < RUNS_TRIED_MAX && search_on(&search); tried++) {
        proof.deeds = deeds_of(&search, search.violation, &proof.trace);
        if (replay_breaks(ground, control, &proof)) {
            proof.verdict = CONTROL_VIOLATED;
            break;
        }
    }
    arena_free(arena);
    return proof;
}

Proof control_prove(Ground *ground, const Control *control) {
    /* The engine itself keeps the people apart, wherever it knows that the control applies. */
    if (!control->approved_by.count && !control->when) {
        return (Proof){.verdict = CONTROL_HOLDS};
    }
    unsigned passings[CONTROL_NAMES_MAX] = {0};
    for (size_t i = 0; i < control->approved_by.count; i++) {
        passings[i] = step_passings(ground, control, control->approved_by.items[i]);
    }
    Proof proof = {.verdict = CONTROL_UNDECIDED};
    for (size_t i = 0; i < G_N_ELEMENTS(MANNERS) && proof.verdict == CONTROL_UNDECIDED; i++) {
        if (!MANNERS[i].proves || can_be_proved(ground, control, MANNERS[i])) {
            proof = try_manner(ground, control, passings, MANNERS[i]);
        }
    }
    return proof;
}
