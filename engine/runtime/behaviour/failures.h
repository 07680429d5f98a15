/* Which failures of a job the model raises as BPMN errors. A worker's failure is only text, so an
 * exception is known by its name in that text. */
#pragma once

#include "engine/state/instance.h"

typedef struct MappedFailure {
    const char *error_code; /* NULL if the failure is not mapped */
    Execution *thrower;     /* the job's step, or the call of its process */
} MappedFailure;

MappedFailure failure_mapped(Execution *job_step, const char *failure);
