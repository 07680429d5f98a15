/* What a page needs to draw the form of a user task or a start event. */
#pragma once

#include "engine/definition/model/model.h"

/* Step: {activityId, name, form, hidden, writes, fields, decision}. The form lacks its hidden
 * components. `writes` is null where anything may be set. With no form, `fields` has the variables
 * that the model reads. */
Json *view_step(Arena *arena, const Node *step);
/* The same, for a viewer from whom more variables are hidden. */
Json *view_step_hiding(Arena *arena, const Node *step, List hidden);
/* A request's page draws the step at which it was made, and hides only what its reader may not see.
 */
Json *view_request(Arena *arena, const Node *step, List hidden);

/* Those that some step sets with its drawn buttons. They are answers, not part of the request. */
List process_decision_variables(Arena *arena, const Process *process);
