/* Each command has a check, which changes nothing and looks only at who asks, and an effect. */
#pragma once

#include "engine/api/engine.h"
#include "engine/runtime/run/agenda.h"
#include "engine/runtime/run/record.h"

/* What a command is about. Both are NULL for one about the request as a whole. */
typedef struct Subject {
    Task *task;
    Execution *step; /* NULL once the task is closed */
} Subject;

typedef void CommandStep(Run *run, Subject subject);

#define DECLARE_STEPS(kind, action, check, apply, ...) CommandStep(check), (apply);
COMMAND_KINDS(DECLARE_STEPS)

/* access.c */
/* Fails for a task that does not exist. */
Subject subject_find(Run *run);
void check_own_task(Run *run, Subject subject);
void check_is_initiator(Run *run, bool admin_will_do);
/* At the task's step or, for the request as a whole, at any open step. */
void check_is_switched_on(Run *run, Subject subject, StepAction action);

/* input.c */
/* The command's variables, as a write at the step of `execution`. A step's marks and required
 * fields bind a person, and no program. */
Write input_write(Run *run, Execution *execution, bool is_complete);
void input_check_reserved(Run *run, const Execution *execution, const Json *variables);
/* Keeps the initiator's choice of approvers. */
void input_choose_people(Run *run, const Json *chosen);
/* The command's people, each a present member of the company. */
List input_people(Run *run);
const char *input_person(Run *run);

/* instance_commands.c */
/* The command's execution, or the root. NULL on failure. */
Execution *command_execution(Run *run);

/* amend_commands.c */
/* At a command's end: a change may not be completed unless an approver has passed it. */
void change_check_approval(Run *run);

/* dispatch.c */
/* Checks the run's command, and says what it is about. */
Subject command_check(Run *run);
/* Checks it, carries it out, and moves the tokens on until all wait. */
void command_carry_out(Run *run);
