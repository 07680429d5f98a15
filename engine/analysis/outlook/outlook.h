/* What a task's reject button can offer, judged from the model alone. The designer shows it and
 * the validator checks it. At run time the trail decides: see targets.h.
 *
 * "Never" and "always" hold on every run of a sound model that a person starts and no admin moves,
 * until a barrier step that is still open has been approved by one of its added signers.
 * Where the model does not settle it, the answer is "sometimes". The steps of a caller or of a
 * called process are out of sight. */
#pragma once

#include "engine/definition/model/model.h"

typedef enum Availability {
    OFFERED_NEVER,
    OFFERED_SOMETIMES, /* it depends on the route taken, or on who started the request */
    OFFERED_ALWAYS,
} Availability;

/* Why a step is not, or not always, a target. */
typedef enum Obstacle {
    OBSTACLE_NONE,
    OBSTACLE_NOT_UPSTREAM,       /* it does not come before the source, or not on every route */
    OBSTACLE_SIBLING_BRANCH,     /* it lies in a branch beside the source */
    OBSTACLE_NOT_REJECTABLE,     /* bf:rejectable="false" */
    OBSTACLE_BARRIER,            /* a step that cannot be taken back would be undone */
    OBSTACLE_LEAVES_BRANCH,      /* a fork's `branch` */
    OBSTACLE_INSIDE_FORK,        /* a fork's `whole` */
    OBSTACLE_SIDE_PATH,          /* the source is on the side path of a non-interrupting event */
    OBSTACLE_CLOSED_SCOPE,       /* a sub-process or call activity is `closed` */
    OBSTACLE_FINISHED_SCOPE,     /* it lies in a scope that cannot be entered in the middle */
    OBSTACLE_INITIATORS_TASK,    /* the start event, where the first task is the initiator's own */
    OBSTACLE_MOVED,              /* an admin's move lies between; only at run time */
    OBSTACLE_KIND_NOT_CHOSEN,    /* it would be safe, but bf:rejectTo does not ask for it */
    OBSTACLE_PASSED_ITSELF,      /* no person did that step */
    OBSTACLE_NOT_ALWAYS_NEAREST, /* on some routes the chosen kinds pick another step */
} Obstacle;

typedef struct Prospect {
    const Node *target;        /* a user task or a start event */
    Availability as_candidate; /* whatever bf:rejectTo says: what bf:rejectTargets may list */
    Availability offered;
    unsigned possible_kinds; /* of RejectKind: those that pick it on some run, if they are chosen */
    unsigned certain_kinds;  /* those that pick it on every run */
    Obstacle obstacle;
    const Node *obstacle_node; /* the fork, barrier or scope; may be NULL */
} Prospect;

typedef struct TaskOutlook {
    const Node *source;
    List prospects;         /* one for each other step that can come before it, nearest first */
    unsigned certain_kinds; /* the kinds that have some target on every run */
} TaskOutlook;

/* What is worked out once for a process. It lives in `arena`, and so do the answers. */
typedef struct Outlook Outlook;

Outlook *outlook_new(Arena *arena, const Process *process);
const TaskOutlook *outlook_of_task(Outlook *outlook, const Node *task);
/* For any pair, also one that `prospects` leaves out. */
Prospect outlook_of_pair(Outlook *outlook, const Node *task, const Node *target);
/* The kinds that have a target on some run, and on every run. These take far less time than
 * outlook_of_task, so asking for every task of a large model stays quick. */
unsigned outlook_possible_kinds(Outlook *outlook, const Node *task);
unsigned outlook_certain_kinds(Outlook *outlook, const Node *task);

/* "barrier", "leaves_branch", … */
const char *obstacle_code(Obstacle obstacle);
/* One sentence in business words. `node` may be NULL. */
Text obstacle_text(Arena *arena, Obstacle obstacle, const Node *node);
