/* Flowable's API for external workers, which is served under two base paths. */
#pragma once

#include "backend/features/jobs/job.h"
#include "backend/flowable/rest/wire.h"

extern const Route WORKER_API_ROUTES[];

/* A WorkerJob, without its variables. */
Json *worker_job_show(const Request *request, const Job *job);
/* The job of the path's {id}. Timers and calls to endpoints are not found. */
Job *worker_job_find(Request *request, Error *error);

bool list_worker_jobs(Request *request, Error *error);
bool get_worker_job(Request *request, Error *error);
