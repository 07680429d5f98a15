/* The steps at which listed requests stand. */
#pragma once

#include "backend/features/requests/lists.h"

/* Gives each item its `current`: the names of its open tasks, each once, as the caller sees them.
 */
bool listed_put_open_steps(Work *work, List listed, Error *error);
