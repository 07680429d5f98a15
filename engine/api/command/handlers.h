/* Each command has a check, which changes nothing and looks only at who asks, and an effect. */
#pragma once

#include "engine/api/engine.h"
#include "engine/runtime/run/agenda.h"

/* What a command is about. Both are NULL for one about the request as a whole. */
typedef struct Subject {
    Task *task;
    Execution *step; /* NULL once the task is closed */
} Subject;

/* access.c */
/* Fails for a task that does not exist. */
Subject subject_find(Run *run);
void check_own_task(Run *run, Subject subject);
/* Also neither paused nor delegated. */
void check_may_decide(Run *run, Subject subject);
void check_may_refuse(Run *run, Subject subject);
void check_may_claim(Run *run, Subject subject);
void check_may_release(Run *run, Subject subject);
void check_may_reassign(Run *run, Subject subject);
void check_may_resolve(Run *run, Subject subject);
void check_may_remove_signer(Run *run, Subject subject);
void check_may_take_back(Run *run, Subject subject);
void check_may_cancel(Run *run, Subject subject);
void check_may_recall(Run *run, Subject subject);
void check_may_urge(Run *run, Subject subject);
void check_may_mend(Run *run, Subject subject);
void check_may_set_variables(Run *run, Subject subject);
/* At the task's step or, for the request as a whole, at any open step. */
void check_is_switched_on(Run *run, Subject subject, StepAction action);

/* input.c */
/* Checks a person's variables against their step, and gives what is to be set in `execution`. */
const Json *input_check(Run *run, Execution *execution, const Node *step, bool is_complete);
void input_check_reserved(Run *run, const Execution *execution, const Json *variables);
/* Keeps the initiator's choice of approvers. */
void input_choose_people(Run *run, const Json *chosen);
/* The command's people, each a present member of the company. */
List input_people(Run *run);
const char *input_person(Run *run);

/* task_commands.c */
void command_approve(Run *run, Subject subject);
void command_reject(Run *run, Subject subject);
void command_refuse(Run *run, Subject subject);
void command_take_back(Run *run, Subject subject);
void command_claim(Run *run, Subject subject);
void command_release(Run *run, Subject subject);
void command_reassign(Run *run, Subject subject);
void command_transfer(Run *run, Subject subject);
void command_delegate(Run *run, Subject subject);
void command_resolve(Run *run, Subject subject);
void command_add_signer(Run *run, Subject subject);
void command_remove_signer(Run *run, Subject subject);

/* instance_commands.c */
void command_start(Run *run, Subject subject);
void command_cancel(Run *run, Subject subject);
void command_recall(Run *run, Subject subject);
void command_move(Run *run, Subject subject);
void command_set_variables(Run *run, Subject subject);
void command_suspend(Run *run, Subject subject);
void command_resume(Run *run, Subject subject);
void command_copy(Run *run, Subject subject);
void command_urge(Run *run, Subject subject);
void command_attach(Run *run, Subject subject);
/* The command's execution, or the root. NULL on failure. */
Execution *command_execution(Run *run);

/* event_commands.c */
void command_fire(Run *run, Subject subject);
void command_throw_error(Run *run, Subject subject);
void command_reschedule(Run *run, Subject subject);
void command_drop_job(Run *run, Subject subject);
void command_trigger(Run *run, Subject subject);

/* edit_commands.c */
void command_edit_task(Run *run, Subject subject);
void command_edit_instance(Run *run, Subject subject);
void command_migrate(Run *run, Subject subject);

/* dispatch.c */
/* Checks the run's command, and says what it is about. */
Subject command_check(Run *run);
/* Checks it, carries it out, and moves the tokens on until all wait. */
void command_carry_out(Run *run);
