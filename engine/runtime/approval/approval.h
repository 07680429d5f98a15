/* Steps at which people are asked: user tasks, countersigns, and a start event that was returned
 * to. Each entry is one round with a seat for each person. A plain task is a round of one seat,
 * until somebody adds a signer. */
#pragma once

#include "engine/runtime/run/agenda.h"

#define PERSON_UNKNOWN_CODE "person_unknown", ERROR_REFUSED

typedef struct Seat {
    const char *user; /* NULL while it is for candidates, or for nobody */
    List candidate_users;
    List candidate_groups;
    const Json *element; /* of a countersign's collection */
} Seat;

/* Who a round asks. */
typedef struct Panel {
    List seats;
    const char *basis;
    Json *replacements; /* may be NULL */
    const char *barred; /* a member of its groups who is not asked; may be NULL */
} Panel;

/* How a step is entered again after an undo. */
typedef struct Reentry {
    const Visit *undone;
    Number source_task;
    List chosen; /* the participants that the rejecter picked */
} Reentry;

/* approvers.c */
Panel panel_from_assignment(Run *run, Execution *step);
/* Those who were asked in the undone visit, before anybody stands in for them. */
Panel panel_of_visit(Run *run, const Node *node, const Visit *visit);
void panel_add_people(Run *run, Panel *panel, const Node *node, List people);
/* Everybody who may act, once each. */
List panel_people(Run *run, const Panel *panel);

/* approver_rules.c */
const Person *person_find(Run *run, const char *id);
/* The one that it was filed for, or else the initiator's present one. May be NULL. */
const char *request_department(Run *run);
const char *person_manager(Run *run, const char *id);
/* Ids from a list, or from a text with commas. */
List people_in(Run *run, const Json *value);
List people_of_groups(Run *run, List groups);
List people_by_rule(Run *run, Execution *step);
/* The ids that its bf:approverValue or its bf:decision gives. */
List approver_values(Run *run, Execution *step);
const char *approver_rule_basis(ApproverRule rule);

/* rounds.c */
Round *round_open(Run *run, Execution *step, const Panel *panel);
/* The start itself was the first round of a start event. */
void round_record_start(Run *run, Execution *step, const Visit *start);
Seat *round_seat(Run *run, const Json *stored);
/* Records a change of people in the round of an open task. `leaving` or `joining` may be NULL. */
void round_replace(Run *run, Round *round, int seat, const char *leaving, const char *joining,
                   const char *why);
void replacement_note(Run *run, Json **replacements, const char *user, const char *by,
                      const char *why);

/* step_start.c */
void user_task_start(Run *run, Execution *step);
/* Its tasks are always real ones. */
void user_task_reenter(Run *run, Execution *step, const Reentry *reentry);

/* seats.c */
/* An open task that is not yet announced. */
Task *task_new(Run *run, Execution *step, const Seat *seat, int seat_number);
void task_announce(Run *run, Execution *step, Task *task);
/* `user`, or their stand-in if they have gone since the round began. The round records that. */
const char *seat_holder_by_now(Run *run, const Execution *step, Round *round, const char *user,
                               int seat_number);
/* Gives tasks to the seats whose turn it is. `reentry` may be NULL. */
void seats_fill(Run *run, Execution *step, const Reentry *reentry);

/* votes.c */
typedef enum RejectMode {
    MODE_RETURN,
    MODE_VOTE,
    MODE_WITHDRAW,
} RejectMode;

RejectMode step_reject_mode(const Execution *step);
/* Closes a task and counts it. A rejection here is a "no"; a cancellation removes the seat. */
void vote_count(Run *run, Execution *step, Task *task, Decision decision, const char *reason);
/* Finishes the step if that vote has decided it. */
bool step_finish_if_decided(Run *run, Execution *step, Task *latest);
/* Both, and then the next signer's turn. */
void vote_cast(Run *run, Execution *step, Task *task, Decision decision, const char *reason);

/* automatic.c */
/* Why this new task need not be asked, or NULL. */
const char *automatic_pass_reason(Run *run, const Execution *step, const Task *task);
/* Whether a countersign's skipExpression is about each signer, and not about the step. */
bool skips_by_signer(Run *run, const Node *node);
bool signer_is_skipped(Run *run, Execution *step, const Task *task);
void repeats_remember(Run *run, const Execution *step, const Task *task);
/* A part of Instance.approvals, made if need be. */
Json *approvals_part(Run *run, const char *name);

/* carry.c */
/* Keeps what a person has just approved with their task. */
void carry_remember(Run *run, Execution *step, Task *task);
/* Marks an undone visit's approvals as ready to be carried, or as not. */
void carry_offer(Run *run, const Visit *undone, bool is_offered);
/* The round that was offered for this place, or 0. It is offered only once. */
Number carry_take(Run *run, const char *place);
/* Whether an earlier approval holds for this new task. If not, the task says why. */
bool carry_approval(Run *run, Execution *step, Task *task);

/* objections.c */
/* Remembers who has said no with this closed task. */
void objection_note(Run *run, const Execution *step, const Task *task);
/* Those who said no in the present round are asked even where the model would now do without. */
void objections_come_straight_back(Run *run, const Execution *step);
bool objections_insist(Run *run, const Execution *step);
/* Gives each of them a seat in the next round. */
void objections_seat(Run *run, const Execution *step, Panel *panel);
/* Whether this new task must be a real one. */
bool objection_awaits(Run *run, const Execution *step, const Task *task);
void objection_follow_stand_in(Run *run, const Execution *step, const char *user, const char *by);
/* Puts an added signer's new task before or after their adder's, if that is earlier in `asked`. */
void objection_join_adder(Run *run, const Execution *step, Task *task, List asked);
void objection_ask(Run *run, const Execution *step, const Task *task);
/* Whether the step waits for one of them, whatever its completion condition says. */
bool objections_hold_step(Run *run, const Execution *step, const Task *latest);
/* Forgets the one that this task has answered. */
void objection_settle(Run *run, const Execution *step, const Task *task);
/* Forgets the one for which `user` was to be asked or, with NULL, all. */
void objections_drop(Run *run, const Execution *step, const char *user);

/* resume.c */
/* Opens the round that follows a take-back, at a step that is still open or is entered again. */
void round_resume(Run *run, Execution *step, const Task *approval);
/* Whether, in a sequence, `task` began a turn after that of `than`. */
bool task_has_later_turn(const Node *node, const Task *task, const Task *than);
/* The operation in which its vote was cast. 0 for no vote, an automatic or a carried one. */
int task_voted_in(const Task *task);

/* signers.c */
/* The task around which this one's chain of added signers has formed, or itself. */
const Task *signers_chain_head(Run *run, const Task *task);
void signers_add(Run *run, Execution *step, Task *task, List people, SignerPosition position);
/* False if `user` has no seat that may be removed: one that `by` has added, or any. */
bool signers_remove(Run *run, Execution *step, const Task *by, const char *user,
                    bool may_remove_any);
/* Pauses and wakes the tasks around one that has closed. True while its chain of added signers has
 * yet to finish. */
bool signers_update_chain(Run *run, const Execution *step, const Task *task);

/* time_limit.c */
#define TIME_LIMIT "time-limit"
int64_t time_limit_due(Run *run, Site site);
void time_limit_start(Run *run, Execution *step);
void time_limit_expire(Run *run, Execution *step);

/* handover.c */
/* Gives an open task, with its seat, to somebody else. */
void task_hand_over(Run *run, Task *task, const char *user, const char *why);
void task_assign(Run *run, Task *task, const char *user, const char *why);
void readers_add(Run *run, const Execution *execution, List people);
