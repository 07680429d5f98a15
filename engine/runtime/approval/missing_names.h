/* "Nobody was found" decides a step only where everybody whom it names is still there to be found.
 * Otherwise its task is a stuck one, for an admin to give to somebody. */
#pragma once

#include "engine/runtime/approval/approval.h"

/* Whether the step names a group or a department that does not exist. A countersign gets an empty
 * seat for each of those, so that the others do not decide in its place. */
bool panel_note_missing_names(Run *run, Execution *step, Panel *panel);
/* Whether somebody has left, and nobody stands in for them. */
bool panel_has_lost_leaver(const Panel *panel);
bool task_reaches_somebody(Run *run, const Task *task);
