#include "backend/features/jobs/job.h"
#include "backend/http/route.h"
#include "backend/http/run_once.h"

static bool skip_job(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Operation *skip = input ? job_skipping(request->work, input, error) : NULL;
    return skip && command_run_and_acknowledge(request, skip, 204, error);
}

static const Route ROUTES[] = {
    {"GET", "/jobs", MAY_MEND_JOBS, .listing = &JOBS, .summary = "List timers and jobs",
     .query = "{state?: JobState, instanceId?}", .reply = "page(Job)"},
    {"POST", "/jobs/{id}/retry", MAY_MEND_JOBS, .act = job_retry,
     .summary = "Run a failed job now; a dead one gets its attempts back"},
    {"POST", "/jobs/{id}/skip", MAY_MEND_JOBS, skip_job,
     .summary = "Skip a service task's job, and let its request go on",
     .body = "{comment: string(10000), variables?: object}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"JobState", "'waiting'|'running'|'timer'|'suspended'|'dead'"},
    {"Job", "{id, kind: 'timer'|'worker'|'endpoint',"
            " state: JobState, name?, instanceId, processKey, processName?,"
            " businessKey?, activityId, activityName?, worker?, lastError?, attemptsLeft: integer,"
            " createdAt: time, dueAt?: time}"},
    {0},
};

const RouteTable job_routes = {
    .prefix = API_PREFIX, .tag = "Jobs", .routes = ROUTES, .shapes = SHAPES};
