/* A walk: one request on a random model that the validator accepts, with random commands. After
 * each command that succeeds, every check below must hold. */
#pragma once

#include "engine/sandbox/sandbox.h"
#include "engine/view/view.h"
#include "tests/property/property.h"

#define INITIATOR "alice"

typedef struct Walk {
    Trial *trial;
    Arena *arena;
    GRand *random;
    const Model *model;
    int condition_count;
    Sandbox *sandbox;
    Error error;     /* of the last command */
    List open_tasks; /* copies, as of the last command */
    List approvals;  /* of Task: all that people have approved */
    bool may_move;   /* in this walk an admin moves tokens */
    bool has_moved;
    bool checks_outlook;

    /* What the checks remember. */
    GHashTable *games;  /* by scope */
    GHashTable *visits; /* closed ones, by number */
    GHashTable *stored_waits;
    GHashTable *closed_tasks;
    GHashTable *outlooks; /* by process */
    struct Ledger *ledger;
} Walk;

/* walk.c */
void walk_run(Trial *trial, Walk options);
/* Gives the command, with new values for the model's conditions, and then checks everything. It
 * may fail only with one of the `refusals`, which are codes with spaces between them. */
bool walk_give(Walk *walk, Command command, const char *refusals);
bool walk_is_over(const Walk *walk);
const Node *walk_node(const Walk *walk, const char *id);
Actor walk_holder(const Task *task);
const Json *walk_reject_targets(Walk *walk, const Task *task);

/* walk_actions.c */
const char *walk_vote_refusals(const Walk *walk, Number process);
void walk_act(Walk *walk);
void walk_act_toward_the_end(Walk *walk);

/* walk_reject.c */
void walk_reject(Walk *walk, const Task *task);
/* No barrier is undone. It also counts what kinds of step were. */
void check_undone_visits(Walk *walk);

/* check_tokens.c. False unless brute force finds every scope sound. */
bool games_prepare(Walk *walk);
void check_tokens(Walk *walk);

/* check_records.c */
void check_records(Walk *walk);

/* check_approvals.c */
struct Ledger *ledger_new(Arena *arena);
/* `process` is the one in which the command set its variables. */
void check_approvals(Walk *walk, const Command *command, Number process);

/* check_target_table.c */
void check_target_table(Walk *walk);
