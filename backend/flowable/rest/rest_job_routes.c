/* management/…: jobs, and the engine. */
#include <string.h>

#include "backend/features/jobs/job.h"
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/operation.h"
#include "backend/platform/support/clock.h"

enum {
    ATTEMPTS_OF_REVIVED_JOB = 3,
    CALL_WAIT_MS = 60 * 1000,
    CALL_POLL_MS = 50,
};

static const ErrorType JOB_FAILED = {
    "job_failed",
    ERROR_REFUSED,
    {"The job did not finish: {cause}", "作业未完成：{cause}"},
    {"It is tried again while it has retries.", "只要还有重试次数，就会再次执行。"}};

static const Job *find_job(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Json *listed = rest_listing_find(request->work, request->route->subject, id, error);
    if (listed && !json_get_string(listed, "processInstanceId")) {
        flowable_conflict((Text){"{id} starts a process, and changes only with its model.",
                                 "{id} 用于启动流程，只能通过修改模型来更改。"},
                          id, error);
        return NULL;
    }
    return listed ? job_find(request->work, id, error) : NULL;
}

static bool write_due_time(Transaction *transaction, Operation *operation,
                           Error *error G_GNUC_UNUSED) {
    const RecordId job = {operation->instance_id, operation->command.wait};
    job_add_rescheduling(transaction->writes, job, operation->command.due_at_ms,
                         ATTEMPTS_OF_REVIVED_JOB);
    return true;
}

static Operation *rescheduling(Request *request, const Job *job, int64_t due_at_ms) {
    Operation *operation = flowable_operation(request, job->id.instance_id, COMMAND_RESCHEDULE);
    operation->command.wait = job->id.number;
    operation->command.due_at_ms = due_at_ms;
    operation->write = write_due_time;
    return operation;
}

/* Calls to endpoints are made by a thread of their own. */
static bool await_call(Request *request, const Job *job, Error *error) {
    int64_t until_ms = clock_now_ms() + CALL_WAIT_MS;
    while (clock_now_ms() < until_ms && !request->server->is_stopping) {
        g_usleep(CALL_POLL_MS * G_TIME_SPAN_MILLISECOND);
        const Job *now = job_find(request->work, request_path(request, "id"), error);
        if (!now) {
            return error->type == &JOB_NOT_FOUND;
        }
        if (now->attempts_left < job->attempts_left) {
            return error_raise(error, &JOB_FAILED, PARAMS("cause", now->last_error));
        }
    }
    return error_raise(error, &JOB_FAILED, PARAMS("cause", "timeout"));
}

static bool execute(Request *request, Error *error) {
    const Job *job = request_input(request, error) ? find_job(request, error) : NULL;
    if (job && string_equals(job->kind, "timer")) {
        Operation *firing = flowable_operation(request, job->id.instance_id, COMMAND_FIRE);
        firing->command.wait = job->id.number;
        return command_run_and_acknowledge(request, firing, 204, error);
    }
    /* Not once for its key: after a call that failed, the same request must cause another. */
    return job && store_run(request->server, rescheduling(request, job, clock_now_ms()), error) &&
           await_call(request, job, error) && reply_nothing(request);
}

static bool move(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    int64_t due_at_ms = clock_now_ms();
    if (!body || (string_equals(json_get_string(body, "action"), "reschedule") &&
                  !field_time(body, "dueDate", REQUIRED, &due_at_ms, error))) {
        return false;
    }
    const Job *job = find_job(request, error);
    return job &&
           command_run_and_acknowledge(request, rescheduling(request, job, due_at_ms), 204, error);
}

static bool delete_job(Request *request, Error *error) {
    const Job *job = find_job(request, error);
    if (!job) {
        return false;
    }
    Operation *operation = flowable_operation(request, job->id.instance_id, COMMAND_DROP_JOB);
    operation->command.wait = job->id.number;
    return store_run(request->server, operation, error) && reply_nothing(request);
}

static bool fetch_failure(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Json *job = rest_listing_find(request->work, request->route->subject, id, error);
    const char *failure = json_get_string(job, "exceptionMessage");
    if (job && !failure) {
        return flowable_not_found((Text){"a job that has failed", "失败的作业"}, id, error);
    }
    return failure &&
           reply_bytes(request, 200, "text/plain; charset=utf-8", failure, strlen(failure));
}

static bool describe_engine(Request *request, Error *error G_GNUC_UNUSED) {
    return reply_json(
        request, 200,
        params_to_json(request->arena, PARAMS("name", "Backflow", "version", BACKFLOW_VERSION,
                                              "resourceUrl", NULL, "exception", NULL)));
}

#define JOB_ROUTES(path, listing)                                                                  \
    LIST_ROUTES(path, listing), REST_ROUTE_ON(listing, "DELETE", path "/{id}", delete_job),        \
        REST_ROUTE_ON(listing, "GET", path "/{id}/exception-stacktrace", fetch_failure)

static const Route ROUTES[] = {
    JOB_ROUTES("/management/jobs", &DUE_JOBS),
    JOB_ROUTES("/management/timer-jobs", &TIMER_JOBS),
    JOB_ROUTES("/management/deadletter-jobs", &DEAD_JOBS),
    JOB_ROUTES("/management/suspended-jobs", &SUSPENDED_JOBS),
    {"POST", "/management/jobs/{id}", MAY_USE_FLOWABLE_API, execute,
     .body = "{action: 'execute', ...}", .flags = ROUTE_LONG, .subject = &EXECUTABLE_JOBS},
    REST_ROUTE_ON(&TIMER_JOBS, "POST", "/management/timer-jobs/{id}", move,
                  .body = "{action: 'move'|'reschedule', ...}"),
    REST_ROUTE_ON(&DEAD_JOBS, "POST", "/management/deadletter-jobs/{id}", move,
                  .body = "{action: 'move', ...}"),
    REST_ROUTE("GET", "/management/engine", describe_engine),
    {0},
};

const RouteTable rest_job_routes = {PROCESS_API_TABLE(ROUTES)};
