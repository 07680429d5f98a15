/* A trial run's state, as the API shows it. */
#pragma once

#include "engine/api/sandbox.h"

/* The command that the sandbox has just run. */
Json *trial_view_operation(Sandbox *sandbox, const Command *command, const char *activity_id);
/* All of designer_trial's answer but `operations`. */
Json *trial_view(Sandbox *sandbox, const Process *process, Language language, Error *error);
