/* External workers take jobs, and say what came of them. */
#include <string.h>

#include "backend/delivery/outbox/failure.h"
#include "backend/features/jobs/job_failure.h"
#include "backend/flowable/rest/variables.h"
#include "backend/flowable/workers/worker_jobs.h"
#include "backend/http/run_once.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    /* Past this, an answer takes no more jobs, and the rest are freed. */
    ACQUIRED_BYTES_MAX = 16 * 1024 * 1024,
};

static const ErrorType JOB_NOT_HELD = {
    "job_not_held",
    ERROR_FORBIDDEN,
    {"{workerId} does not hold a lock on the requested job.", "{workerId} 未持有该作业的锁。"},
    {"Its lock may have lapsed. Acquire jobs again.", "锁可能已过期，请重新获取作业。"}};

/* Moves `instant_ms` on by the member's duration, if it is given. */
static bool add_duration(const Json *input, const char *name, int64_t *instant_ms, Error *error) {
    const char *text = json_get_string(input, name);
    Duration duration;
    return !text ||
           (duration_parse(text, &duration) && duration_add(duration, 1, NULL, instant_ms)) ||
           field_refuse(name, (Text){"a duration such as PT1M", "PT1M 这样的时长"}, error);
}

/* A job whose own data is at fault would fail again, so it is left to an admin. */
static bool give_up_if_hopeless(Server *server, const Job *job, const Error *cause, Error *error) {
    return cause->type->kind != ERROR_REFUSED ||
           job_release(server, job, 0, clock_now_ms(), cause->message, error);
}

static bool hand_out(Request *request, const Job *job, Json *items, size_t *bytes, Error *error) {
    Arena *arena = request->arena;
    if (*bytes > ACQUIRED_BYTES_MAX) {
        return job_release(request->server, job, job->attempts_left, clock_now_ms(), (Text){0},
                           error);
    }
    Error failure = {.arena = arena};
    JobInput input;
    if (!job_read_input(request->server, job, &input, &failure)) {
        if (failure_is_passing(&failure)) {
            *error = failure;
            return false;
        }
        return give_up_if_hopeless(request->server, job, &failure, error);
    }
    Json *item = json_append(arena, items, worker_job_show(request, job));
    if (input.amends) {
        json_set(arena, input.variables, "backflowAmends",
                 json_new_string(arena, json_get_string(input.amends, "id")));
    }
    if (json_get_string(input.undoes, "jobId")) {
        json_set(arena, input.variables, "backflowUndoes",
                 json_copy(arena, json_get(input.undoes, "jobId")));
    }
    Json *variables = flowable_variables_show(arena, input.variables, input.declared_types, NULL);
    JSON_EACH (variable, variables) {
        json_remove(variable, "scope");
    }
    *bytes += strlen(json_print(arena, json_put(arena, item, "variables", variables)));
    return true;
}

static bool acquire(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const char *scope_type = json_get_string(input, "scopeType");
    Claim claim = {.tenant = request->caller.tenant,
                   .kind = "worker",
                   .name = json_get_string(input, "topic"),
                   .holder = json_get_string(input, "workerId"),
                   .until_ms = clock_now_ms(),
                   .count_max =
                       (int)CLAMP(json_get_integer(input, "numberOfTasks"), 1, PAGE_ROWS_MAX)};
    bool is_for_bpmn = !scope_type || string_equals(scope_type, "bpmn");
    List jobs = {0};
    if (!input || !add_duration(input, "lockDuration", &claim.until_ms, error) ||
        (is_for_bpmn && !jobs_claim(request->server, &claim, &jobs, error))) {
        return false;
    }
    Json *items = json_new_array(request->arena);
    size_t bytes = 0;
    LIST_EACH (const Job, job, jobs) {
        if (!hand_out(request, job, items, &bytes, error)) {
            return false;
        }
    }
    return reply_json(request, 200, items);
}

/* A lock that has lapsed still counts, until another worker takes the job. */
static const Job *find_own_job(Work *work, const Json *input, Error *error) {
    const char *worker = json_get_string(input, "workerId");
    const Job *job = worker_job_find(work, json_get_string(input, "id"), error);
    if (job && !string_equals(job->holder, worker)) {
        error_raise(error, &JOB_NOT_HELD, PARAMS("workerId", worker));
        return NULL;
    }
    return job;
}

/* The route's subject is the command's kind. */
static bool end_job(Request *request, Error *error) {
    const CommandKind *kind = request->route->subject;
    const Json *body = request_input(request, error);
    const Job *job = body ? find_own_job(request->work, body, error) : NULL;
    FlowableVariables variables;
    if (!job || !flowable_variables_read(body, "variables", &variables, error)) {
        return false;
    }
    Operation *ending = job_ending(request->arena, &request->caller, job, *kind);
    Command *command = &ending->command;
    command->variables = variables.values;
    command->variable_types = variables.types;
    Json *details = json_copy(ending->arena, command->details);
    json_put_string(ending->arena, details, "workerId", job->holder);
    command->details = details;
    if (*kind == COMMAND_THROW_ERROR) {
        command->error_code = json_get_string(body, "errorCode");
    }
    if (command_run_and_acknowledge(request, ending, 204, error)) {
        return true;
    }
    if (!error_is(error, "idempotency_key_reused")) {
        give_up_if_hopeless(request->server, job, &ending->error, error);
    }
    return false;
}

static bool fail(Work *work, const Json *input, Error *error) {
    const Job *job = find_own_job(work, input, error);
    int64_t due_at_ms = clock_now_ms();
    if (!job || !add_duration(input, "retryTimeout", &due_at_ms, error)) {
        return false;
    }
    const Json *retries = json_get(input, "retries");
    bool counts_down = json_is_null(retries) || json_integer(retries) < 0;
    const char *message = json_get_string(input, "errorMessage");
    const char *details = json_get_string(input, "errorDetails");
    message = message ? message : "The worker gave no reason.";
    const char *failure = string_is_empty(details)
                              ? message
                              : arena_printf(work->arena, "%s\n\n%s", message, details);
    return job_raise_failure(work->server, work->arena, &work->caller, job, failure) ||
           job_release(work->server, job,
                       counts_down ? job->attempts_left - 1 : (int)json_integer(retries), due_at_ms,
                       (Text){.english = failure}, error);
}

static bool free_job(Work *work, const Json *input, Error *error) {
    const Job *job = find_own_job(work, input, error);
    return job &&
           job_release(work->server, job, job->attempts_left, clock_now_ms(), (Text){0}, error);
}

static bool free_all_jobs(Work *work, const Json *input, Error *error) {
    return jobs_unclaim(work, json_get_string(input, "workerId"), error);
}

static bool fetch_job(Request *request, Error *error) {
    const Job *job = worker_job_find(request->work, request_path(request, "id"), error);
    return job && reply_json(request, 200, worker_job_show(request, job));
}

static bool list_jobs(Request *request, Error *error) {
    const char *const *sorts =
        PARAMS("id", "job.instance_id", "dueDate", "job.due_at_ms", "createTime",
               "job.created_at_ms", "executionId", "job.instance_id", "processInstanceId",
               "job.instance_id", "retries", "job.attempts_left", "tenantId", "job.tenant");
    const Json *input = request_input(request, error);
    FlowablePage page;
    List jobs = {0};
    int64_t total = 0;
    if (!input || !flowable_page_read(request, NULL, sorts, &page, error) ||
        !worker_jobs_select(request->work, input, &page, &jobs, &total, error)) {
        return false;
    }
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Job, job, jobs) {
        json_append(request->arena, items, worker_job_show(request, job));
    }
    return flowable_reply_page(request, &page, items, total, error);
}

#define FROM_WORKER(members) .body = "{workerId: string(255), " members "...}"

static const Route ROUTES[] = {
    {"POST", "/acquire/jobs", MAY_WORK_ON_JOBS, acquire,
     FROM_WORKER(
         "topic: string(255), lockDuration: string(255), numberOfTasks?: Ordinal, scopeType?: string(255), ")},
    {"POST", "/acquire/jobs/{id}/complete", MAY_WORK_ON_JOBS, end_job, FROM_WORKER(""),
     .subject = &(const CommandKind){COMMAND_FIRE}},
    {"POST", "/acquire/jobs/{id}/bpmnError", MAY_WORK_ON_JOBS, end_job,
     FROM_WORKER("errorCode?: string(255), "),
     .subject = &(const CommandKind){COMMAND_THROW_ERROR}},
    {"POST", "/acquire/jobs/{id}/fail", MAY_WORK_ON_JOBS, .act = fail,
     FROM_WORKER(
         "retries?: integer(-1..1000000), retryTimeout?: string(255), errorMessage?, errorDetails?, ")},
    {"POST", "/unacquire/jobs/{id}", MAY_WORK_ON_JOBS, .act = free_job, FROM_WORKER("")},
    {"POST", "/unacquire/jobs", MAY_WORK_ON_JOBS, .act = free_all_jobs, FROM_WORKER("")},
    {"GET", "/jobs", MAY_WORK_ON_JOBS, list_jobs, .query = WORKER_JOBS_QUERY},
    {"GET", "/jobs/{id}", MAY_WORK_ON_JOBS, .handle = fetch_job},
    {0},
};

/* The second is where Flowable's stand-alone application serves its workers. */
const RouteTable worker_routes = {FLOWABLE_TABLE("/external-job-api", ROUTES),
                                  .other_prefixes = PARAMS("/flowable-rest/external-job-api")};
