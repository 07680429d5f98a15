/* A walk: one request on a random model that the validator accepts, with random commands. After
 * each command that succeeds, every check in CHECKS (walk.c) must hold. */
#pragma once

#include "engine/api/sandbox.h"
#include "engine/api/view/view.h"
#include "tests/property/property.h"

#define INITIATOR "alice"

typedef struct Walk {
    Trial *trial;
    Arena *arena;
    GRand *random;
    RandomModel drawn;
    const Model *model; /* the first version */
    int condition_count;
    Sandbox *sandbox;
    Error error;            /* of the last command */
    const Command *command; /* while it is checked */
    Number process;         /* the one in which it set its variables */
    bool writes_nothing;    /* it answered for a step that is being undone */
    List tasks_before;      /* those that were open before it */
    List open_tasks;        /* copies, as of the last command */
    List approvals;         /* of Task: all that people have approved */
    List absentees;         /* all who have been away or have left */
    bool may_move;          /* in this walk an admin moves tokens */
    bool may_migrate;
    bool has_moved; /* or migrated */
    bool has_migrated;
    bool checks_outlook;
    bool has_handlers; /* its model is drawn with them */

    /* What the checks remember. */
    GHashTable *games;  /* by scope */
    GHashTable *visits; /* closed ones, by number */
    GHashTable *stored_waits;
    GHashTable *closed_tasks;
    GHashTable *outlooks;     /* by process */
    GHashTable *rounds;       /* by number */
    GHashTable *places;       /* by round */
    GHashTable *kept_rounds;  /* those that allowed the initiator until a migration */
    GHashTable *second_seats; /* that somebody has confirmed */
    List debts;               /* to those who said no */
    struct Ledger *ledger;
    struct Deeds *deeds;
    struct Audience *audience;
    List ways_of_hiding; /* that have come up */
    int secret_count;
} Walk;

/* walk.c */
void walk_run(Trial *trial, Walk options);
/* Gives the command, with new values for the model's conditions, and then checks everything. It
 * may fail only with one of the `refusals`, which are codes with spaces between them. */
bool walk_give(Walk *walk, Command command, const char *refusals);
bool walk_is_over(const Walk *walk);
/* NULL unless the validator accepts it, and brute force finds it sound. */
const Model *walk_accept_model(Walk *walk, const char *sketch);
const Json *walk_reject_targets(Walk *walk, const Task *task);

/* walk_facts.c */
const Node *walk_node(const Walk *walk, const char *id);
const Definition *walk_definition(const Walk *walk, const char *id);
Person *walk_person(const Walk *walk, const char *id);
/* Its holder, who is not its delegate; or NULL. */
const char *walk_decider(const Task *task);
/* With the members of its groups. */
List walk_candidates(const Walk *walk, const Task *task);
/* Somebody who can act on it. */
Actor walk_holder(const Walk *walk, const Task *task);
void walk_note_rounds(Walk *walk);
const Round *walk_round(const Walk *walk, Number number);
/* Closed and open. */
List walk_round_tasks(const Walk *walk, Number round);
/* Those that the last command has passed. */
List walk_passed_rounds(const Walk *walk);
/* A round's step, with the elements and calls that it lies in. It is the same in every version. */
const char *walk_place(const Walk *walk, Number round);
/* The latest one in which the approval that the last command took back had stood. */
Number walk_round_taken_back(const Walk *walk);
/* The id that a node had in the first version. */
const char *first_id_of(Arena *arena, const char *id);

/* walk_migrate.c */
void walk_migrate(Walk *walk);

/* walk_actions.c */
const char *walk_vote_refusals(const Walk *walk, Number process);
void walk_act(Walk *walk);
void walk_act_toward_the_end(Walk *walk);
/* After the end, which may first be voided. */
void walk_finish_undoings(Walk *walk);

/* walk_reject.c */
void walk_reject(Walk *walk, const Task *task);
/* No barrier is undone. It also counts what kinds of step were. */
void check_undone_visits(Walk *walk);

/* check_tokens.c. False unless brute force finds every scope sound. */
bool games_prepare(Walk *walk, const Model *model);
void check_tokens(Walk *walk);

/* check_records.c */
void check_records(Walk *walk);

/* check_approvals.c */
struct Ledger *ledger_new(Arena *arena);
void check_approvals(Walk *walk);

/* check_undoings.c */
struct Deeds *deeds_new(Arena *arena);
/* Before the answer to the job of `waiter` is checked. */
void walk_note_answer(Walk *walk, const Execution *waiter, const Json *variables);
void check_undoings(Walk *walk);

/* check_holders.c */
bool walk_bars_initiator(const Walk *walk, const Task *task);
void check_holders(Walk *walk);

/* check_objectors.c */
void check_objectors(Walk *walk);

/* check_side_effects.c */
void check_side_effects(Walk *walk);

/* check_sight.c */
void check_sight(Walk *walk);
/* Anybody who has had a task or a copy. */
const char *walk_participant(const Walk *walk);

/* check_target_table.c */
void check_target_table(Walk *walk);
