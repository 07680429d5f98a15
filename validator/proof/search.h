/* A breadth-first search for a state that breaks one control. For this folder only. */
#pragma once

#include "validator/proof/ground.h"

enum {
    TOKENS_MAX = 64,
    NO_FIELD = FIELDS_MAX,
};

/* A place is a spot's index and one of these. The places of tokens that wait at joins follow. */
typedef enum Phase {
    PHASE_ARRIVING, /* only at the control's `before` */
    PHASE_OPEN,
    PHASE_LEAVING, /* it has written, and has yet to choose its flows */
    PHASE_COUNT,
} Phase;

typedef enum Approval {
    APPROVAL_NONE,
    APPROVAL_STANDS,
    APPROVAL_TO_CARRY, /* a reject has undone it, and offers to carry it */
} Approval;

/* How a state was come to. */
typedef struct Move {
    Deed deed;       /* without its values */
    Fields narrowed; /* these are now known to lie in fewer regions */
    Fields written;
    bool voids; /* it gave the `changed` field a new value */
} Move;

typedef struct State {
    const struct State *parent;
    /* The state in which a person last finished a step, among those that are not undone. */
    const struct State *last_step;
    Move move;

    /* From here on, all that tells states apart. Only the fields that exist are stored. */
    uint16_t size;
    uint8_t approval;
    /* A guess at the covered field that will differ from what was approved, and where it was. */
    uint8_t changed;
    uint8_t token_count;
    bool is_refused;
    bool may_repeat; /* in a search for runs: somebody has approved */
    bool has_one_signer_twice;
    /* The last way back, so that one which the engine refuses does not hide another. */
    uint32_t way_back;
    uint32_t signed_steps; /* of Control.different */
    Regions approved_in;
    /* In order. One that is there twice stands for two or more. */
    uint16_t tokens[TOKENS_MAX];
    Regions values[FIELDS_MAX]; /* none for a field that is not followed, or not read again */
} State;

typedef struct Manner {
    bool proves;         /* see invariants 1 and 2 in proof.h */
    bool follows_routes; /* also the fields that only the flows' conditions read */
    /* The tokens move in any order, and those whose timing cannot matter go first. Otherwise, as in
     * the engine, all that can move by itself does so before anybody acts. */
    bool is_loose;
    bool goes_back; /* by reject, take-back and recall */
    /* An approver's own change voids the approval before theirs, as it does once they take it back.
     */
    bool expects_take_back;
} Manner;

typedef struct Search {
    Ground *ground;
    Arena *arena;
    const Control *control;
    const unsigned *passings; /* for each of Control.approved_by */
    Manner manner;
    bool seeks_repeat; /* it looks for runs, and an approver may pass as a repeat */
    Test when;
    Fields covered;
    Fields followed;
    GHashTable *seen;
    List states;
    size_t done;
    size_t move_count;
    const State *violation;
    bool is_cut_short; /* there are states that it has not seen */
} Search;

/* search.c */
Search search_new(Ground *ground, Arena *arena, const Control *control, const unsigned *passings,
                  Manner manner);
/* The next state that breaks the control, or NULL. */
const State *search_on(Search *search);
/* Sets Spot.has_company. */
void search_for_company(Ground *ground);
/* A successor of `state` that is like it so far. */
void state_follow(State *next, const State *state);
void search_add(Search *search, State *next);
/* Splits the state until the test is decided, as far as it can be. False if it already is. */
bool search_learn(Search *search, const State *state, const Test *test);
bool test_may_give(const Search *search, const State *state, const Test *test, Truth truth);
/* The control's moment has come. True if the search may go on from here. */
bool search_judge(Search *search, const State *state);

/* tokens.c */
uint16_t place_of(const Spot *spot, Phase phase);
Spot *place_spot(const Ground *ground, uint16_t place);
bool place_is_at_join(const Ground *ground, uint16_t place);
bool tokens_hold(const State *state, uint16_t place);
void token_add(Search *search, State *state, uint16_t place);
void token_take(State *state, uint16_t place);
bool tokens_lie_in(const Ground *ground, const State *state, const Scope *scope);
void tokens_clear(const Ground *ground, State *state, const Scope *scope);
/* Puts a token before, or into, a node. */
void token_arrive(Search *search, State *state, const Spot *spot);
void token_open(Search *search, State *state, const Spot *spot);
/* Adds a state for each choice of flows that the values allow. */
void token_route(Search *search, const State *base, const Spot *spot);
void join_try(Search *search, const State *state, const Spot *join);

/* moves.c */
void moves_make(Search *search, const State *state);

/* returns.c */
void returns_make(Search *search, const State *state);

/* deeds.c: the run that leads to a violation, with values. */
List deeds_of(const Search *search, const State *violation, List *trace);
/* What a person or a service sends, so that the deed's values come about. */
Json *deed_variables(Arena *arena, const Deed *deed, const Json *stored);

/* replay.c: fills in `run` and `lack` if the engine refuses the deeds for this control. */
bool replay_breaks(const Ground *ground, const Control *control, Proof *proof);
