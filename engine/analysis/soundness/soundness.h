/* Whether tokens can get stuck or doubled in one scope, whatever the conditions decide. The
 * validator asks from the start; an admin's move asks from where it would put the tokens. */
#pragma once

#include "engine/definition/model/model.h"

typedef enum Verdict {
    VERDICT_SOUND,
    VERDICT_JOIN_DEADLOCK,
    VERDICT_TOKEN_DUPLICATE,
    VERDICT_NO_EXIT,
    VERDICT_UNDECIDED, /* the search ran out of its budget */
} Verdict;

/* By Verdict, except the first: how a refusal ends. {step} stands for the Soundness's node. */
extern const Text VERDICT_REASONS[];

typedef struct Soundness {
    Verdict verdict;
    const Node *node; /* the join that waits, the node that two tokens reach, or one with no exit */
    const Flow *flow; /* the flow that stays empty, or that holds two tokens; may be NULL */
    /* Ids of the nodes that a run enters and the flows that it takes on its way there. On a side
     * path that stays apart from the main flow, it begins at the boundary event. */
    List trace;
} Soundness;

/* Finds a called process by its key. It returns NULL for one that is not known. */
typedef struct CalledProcesses {
    const Process *(*find)(void *context, const char *key);
    void *context;
} CalledProcesses;

/* From each start event of the scope. A nested scope counts as one step, with an exit for each
 * way in which it can end, and is to be checked by a call of its own. `called` may be NULL. */
Soundness soundness_of_scope(Arena *arena, const Scope *scope, const CalledProcesses *called);

/* Tokens in one scope. An item stands once for each of its tokens. */
typedef struct Marking {
    List nodes;        /* of Node: a token is in it, or is about to enter it by no flow */
    List flows;        /* of Flow: a token waits at its end */
    bool is_cut_short; /* an event sub-process has interrupted the scope, and cannot do so again */
} Marking;

Soundness soundness_of_marking(Arena *arena, const Scope *scope, Marking marking);
