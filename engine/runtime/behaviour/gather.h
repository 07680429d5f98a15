/* The lists that a multi-instance activity collects. Each instance gives its entries as it
 * finishes, and the lists are set, in the order of the instances, when the activity does. */
#pragma once

#include "engine/runtime/run/variables.h"

/* For an element that is about to leave. */
void gather_from_element(Run *run, Execution *element);
/* For a signer who has just approved. It also sets the step's bf:outputs. */
void gather_from_signer(Run *run, Execution *step, Task *task);
void gather_finish(Run *run, Execution *group);
