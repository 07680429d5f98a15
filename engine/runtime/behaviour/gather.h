/* The lists that a multi-instance activity collects. Each instance gives its entries as it
 * finishes, and the lists are set, in the order of the instances, when the activity does. */
#pragma once

#include "engine/runtime/run/variables.h"

/* For an element that is about to leave. */
void gather_from_element(Run *run, Execution *element);
/* Signers share one execution. It holds a signer's own variables only between these two, which go
 * around a write at their task. At any other step they do nothing. */
void signer_lends_variables(Run *run, Execution *step, const Task *task);
void signer_takes_variables(Run *run, Execution *step, Task *task);
/* For a signer who has just approved. It also sets the step's bf:outputs. */
void gather_from_signer(Run *run, Execution *step, Task *task);
void gather_finish(Run *run, Execution *group);
