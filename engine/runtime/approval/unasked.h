/* A step that passes by itself meets its form's rules, like one that a person approves. */
#pragma once

#include "engine/runtime/approval/approval.h"

/* False while a required field that the step's person should fill in is empty. */
bool step_may_pass_unasked(Run *run, const Execution *step);

/* For bf:passFirstTime, whose input is what was submitted. A value that breaks the step's rules
 * fails the start; once the request has started, it makes the task wait. */
bool step_accepts_submission(Run *run, const Execution *step);
