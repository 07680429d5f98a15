/* A job's failure that its model raises as a BPMN error, in place of another attempt. */
#pragma once

#include "backend/store/jobs.h"

/* Whether the job has ended in that way. If not, also where nothing catches the error, the caller
 * counts the failure as usual. */
bool job_raise_failure(Server *server, Arena *arena, const Caller *caller, const Job *job,
                       const char *failure);
