/* Jobs as Flowable's external workers see them. Timers and calls to endpoints are not among them.
 */
#pragma once

#include "backend/flowable/rest/wire.h"
#include "backend/store/jobs.h"

#define WORKER_JOBS_QUERY                                                                          \
    "{id?, processInstanceId?, executionId?, processDefinitionId?, elementId?, locked?, unlocked?, withException?}"

/* Flowable's WorkerJob, without its variables. */
Json *worker_job_show(const Request *request, const Job *job);
Job *worker_job_find(Work *work, const char *id, Error *error);
/* Appends a page of Job. `given` has the shape above. */
bool worker_jobs_select(Work *work, const Json *given, const FlowablePage *page, List *jobs,
                        int64_t *total, Error *error);
