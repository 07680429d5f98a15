/* Runs a request's data through a model from start to end, in one long command that is never
 * stored. Everybody approves, every wait ends at once, and no time runs out. */
#pragma once

#include "engine/api/engine.h"

/* The last change to a variable, where a step made it. It is made at that step again. */
typedef struct LateValue {
    const char *activity_id;
    const Json *before; /* NULL if the step made the variable */
} LateValue;

/* What a request brought. */
typedef struct PastRequest {
    const Instance *instance; /* with its root's large values loaded */
    GHashTable *late_values;  /* by variable; may be NULL */
} PastRequest;

/* Who was asked at one step. With no people and no groups, its task went to nobody. */
typedef struct Asked {
    const Node *step;
    List people;
    List groups;
} Asked;

typedef struct Rehearsal {
    List asked;
    bool is_whole;   /* it has ended. Else it failed, looped or came to a decision not yet made */
    bool is_refused; /* how it has ended */
    Error error;     /* the engine's, if it failed */
} Rehearsal;

/* `world` needs no records of the request. */
Rehearsal rehearse_request(Arena *arena, const World *world, const Definition *definition,
                           const PastRequest *past);
