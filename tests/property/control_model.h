/* Small random models with a form and one control, and a witness that judges the control without
 * the engine's help. */
#pragma once

#include "engine/api/sandbox.h"
#include "engine/definition/model/control.h"
#include "tests/property/property.h"
#include "validator/validator.h"

#define INITIATOR "ann"

/* What a model has beyond the usual elements. */
typedef enum ControlExtra {
    EXTRA_NONE,
    EXTRA_HANDLERS,
    EXTRA_EVENTS, /* escalations and conditions */
    EXTRA_LOOPS,  /* and outputs */
} ControlExtra;

/* The sketch also goes into the trial's story. It has no error but a broken control. */
const Validation *control_model_draw(Trial *trial, ControlExtra extra);
const Process *control_model_process(const Validation *validation);
/* Of Json: each set of values that a step's person, or its service, can send. */
List control_model_edits(Arena *arena, const Node *step);

/* An approval, as the witness saw it given. */
typedef struct Given {
    Number task;
    Number round;
    const char *step;
    const char *user;
    const Json *values;
} Given;

/* It is copied to follow another course. */
typedef struct Witness {
    List given;
    List visits; /* of Json: the closed ones that are not undone */
} Witness;

/* After each command that has succeeded. True if that has broken the control. */
bool witness_watch(Witness *witness, Sandbox *sandbox, const Control *control);
/* The visit in which an approval stands, closed or open; or else 0. */
Number witness_standing(const Witness *witness, Sandbox *sandbox, const Given *given,
                        bool *has_passed);

/* A copy that lives in `arena`, and borrows from the original. */
Sandbox *sandbox_fork(Arena *arena, const Sandbox *original);
/* Everybody whom such a model names is there. It judges no control unless it `enforces`. */
Sandbox *control_sandbox(Arena *arena, const Process *process, bool enforces);
/* Of Command: all that people, services and the clock can do now. Some will be refused. */
List control_commands(Sandbox *sandbox, const Witness *witness, const Process *process);
