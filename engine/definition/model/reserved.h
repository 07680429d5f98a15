/* The variables that the engine sets, and no person may. */
#pragma once

#include "engine/definition/model/model.h"

/* The initiator's id in every expression, by the name that yudao gave it. */
#define INITIATOR_BUILT_IN "PROCESS_START_USER_ID"

/* nrOfInstances and the others. */
List counter_names(Arena *arena);
/* A counter, or the variable that holds the initiator. */
bool variable_is_reserved(const Process *process, const char *name);
