/* Proves a control, or finds a run that breaks it. docs/controls.md says what is covered.
 *
 * The search plays tokens on the model, and knows of each field only the regions that it may be in.
 *
 * 1. `holds` comes only from a search that allows more than the engine does, and that has seen
 *    every state. What the search does not understand may go either way.
 * 2. `violated` comes only from the engine itself, which has played the run and refused its end.
 *    So a search for runs may guess, and leave things out.
 * 3. A search for `holds` never goes backwards. An undo leaves the tokens where a forward run could
 *    have put them (docs/reject.md) and takes its approvals away, so all that remains of it is what
 *    the undone steps wrote. A step that can be returned to may therefore write, while it is open,
 *    whatever the steps after it can: see Spot.undone_writes.
 * 4. Only the latest approval is remembered. An earlier one could only help.
 *
 * ground.c reads the model, writes.c says what each node can change, passages.c how a step can pass
 * unapproved, moves.c and search.c play, deeds.c gives a run values, and replay.c tries it. */
#pragma once

#include "engine/analysis/outlook/outlook.h"
#include "engine/analysis/soundness/soundness.h"
#include "engine/definition/model/control.h"
#include "validator/analysis/regions.h"

typedef enum ControlVerdict {
    CONTROL_HOLDS,
    CONTROL_VIOLATED,
    CONTROL_UNDECIDED,
} ControlVerdict;

/* How a step at which people are asked comes to pass. Only the first gives a fresh approval. */
typedef enum Passing {
    BY_PERSON,
    BY_TIME_LIMIT,
    BY_INITIATOR, /* who approves their own request */
    BY_SELF,      /* bf:onSelf="pass" */
    BY_REPEAT,
    BY_NOBODY,
    BY_SKIP,
    BY_VOTES, /* none of which approved the present values */
    BY_CARRY,
    PASSING_COUNT,
} Passing;

typedef enum DeedKind {
    DEED_NONE, /* the engine does it by itself */
    DEED_START,
    DEED_FINISH, /* a step is approved or passes, a job is done, an event comes */
    DEED_REJECT,
    DEED_TAKE_BACK,
    DEED_RECALL,
} DeedKind;

/* A value that the story tells. */
typedef struct Entry {
    const Cut *cut;
    const Json *value;
    bool voids_approval;
    const Json *computed; /* of a formula: what the engine made of the inputs that were guessed */
} Entry;

/* One thing that happens in a run. */
typedef struct Deed {
    DeedKind kind;
    const Node *node;
    const Node *target; /* of a reject */
    bool carries;       /* likewise */
    Passing passing;
    List entries;
    bool is_edited_late; /* in a countersign, the first signer changes nothing */
    const char *person;  /* who must do it, where that matters */
} Deed;

typedef struct Proof {
    ControlVerdict verdict;
    /* Of a violation. */
    List deeds;
    List trace;       /* ids of the nodes that the run passes */
    const Json *run;  /* the steps of a trial */
    const char *lack; /* what the engine then misses: see ControlState.lacks */
} Proof;

/* "holds", "violated", "undecided" */
const char *control_verdict_name(ControlVerdict verdict);

/* The path itself, and then those from which the record makes or hides it. */
List field_sources(Arena *arena, const Process *process, const char *name);
/* Whether the person at a step can change a field, or a column. */
bool step_may_change(Arena *arena, const Node *step, const char *path);

/* What is worked out once for all the controls of a sound process. */
typedef struct Ground Ground;

/* It lives in `scratch`, and its proofs in `arena`. */
Ground *ground_new(Arena *arena, Arena *scratch, const Process *process,
                   const CalledProcesses *called);
Proof control_prove(Ground *ground, const Control *control);
