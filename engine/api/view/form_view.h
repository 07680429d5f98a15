/* A form as the server computes it for a page. Nothing is stored. */
#pragma once

#include "engine/state/world.h"

typedef struct Filling {
    const Process *process;
    const Node *step;
    List hidden;
    /* All that is computed from: the stored variables that the person sees. NULL for a new
     * request. */
    const Json *shown;
    const Json *variables;    /* what they would send; may be NULL */
    const Instance *instance; /* NULL for a new request */
    List locals;              /* see Write */
    const char *user;
    const char *department; /* of a new request, as in Instance */
    const Json *amends;     /* of a new request, as in Instance */
    bool is_resubmission;
    Language language;
} Filling;

/* {values, states, errors, problems}. An applicant also gets `draws`, with what is available. */
Json *view_filled_form(Arena *arena, const World *world, const Filling *filling, Error *error);
/* The `states` alone, of what is shown as it stands. */
Json *view_form_states(Arena *arena, const World *world, const Filling *filling);
/* The same as the first, for a schema that is in no model, and with its `problems`. */
Json *view_tried_form(Arena *arena, const World *world, const Json *schema, const Filling *filling,
                      Error *error);
