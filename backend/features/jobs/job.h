/* What an admin sees of timers and jobs, and does about those that fail. */
#pragma once

#include "backend/store/jobs.h"

extern const Listing JOBS;

bool job_retry(Work *work, const Json *input, Error *error);
/* To drop a job would strand its request, so this operation lets the request go on without it. */
Operation *job_skipping(Work *work, const Json *input, Error *error);
