/* External workers take jobs, and say what came of them. */
#include <string.h>

#include "backend/delivery/outbox/failure.h"
#include "backend/flowable/rest/variables.h"
#include "backend/flowable/workers/worker_api.h"
#include "backend/http/run_once.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    TEXT_LENGTH_MAX = 255,
    RETRIES_MAX = 1000 * 1000,
    /* Past this, an answer takes no more jobs, and the rest are freed. */
    ACQUIRED_BYTES_MAX = 16 * 1024 * 1024,
};

static const ErrorType JOB_NOT_HELD = {
    "job_not_held",
    ERROR_FORBIDDEN,
    {"{workerId} does not hold a lock on the requested job.", "{workerId} 未持有该作业的锁。"},
    {"Its lock may have lapsed. Acquire jobs again.", "锁可能已过期，请重新获取作业。"}};

/* Moves `instant_ms` on by the member's duration. */
static bool add_duration(const Json *body, const char *name, Presence presence, int64_t *instant_ms,
                         Error *error) {
    const char *text = NULL;
    Duration duration;
    return field_text(body, name, presence, TEXT_LENGTH_MAX, &text, error) &&
           (!text ||
            (duration_parse(text, &duration) && duration_add(duration, 1, NULL, instant_ms)) ||
            field_refuse(name, (Text){"a duration such as PT1M", "PT1M 这样的时长"}, error));
}

static bool read_worker(const Json *body, const char **worker, Error *error) {
    return body && field_text(body, "workerId", REQUIRED, TEXT_LENGTH_MAX, worker, error);
}

/* A job whose own data is at fault would fail again, so it is left to an admin. */
static bool give_up_if_hopeless(Server *server, const Job *job, const Error *cause, Error *error) {
    return cause->type->kind != ERROR_REFUSED ||
           job_release(server, job, 0, clock_now_ms(), cause->message.english, error);
}

static bool hand_out(Request *request, const Job *job, Json *items, size_t *bytes, Error *error) {
    Arena *arena = request->arena;
    if (*bytes > ACQUIRED_BYTES_MAX) {
        return job_release(request->server, job, job->attempts_left, clock_now_ms(), NULL, error);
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
    Json *variables = flowable_variables_show(arena, input.variables, input.declared_types, NULL);
    JSON_EACH (variable, variables) {
        json_remove(variable, "scope");
    }
    *bytes += strlen(json_print(arena, json_put(arena, item, "variables", variables)));
    return true;
}

static bool acquire(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    Claim claim = {.tenant = request->caller.tenant, .kind = "worker", .until_ms = clock_now_ms()};
    int64_t count = 1;
    const char *scope_type = "bpmn";
    if (!read_worker(body, &claim.holder, error) ||
        !field_text(body, "topic", REQUIRED, TEXT_LENGTH_MAX, &claim.name, error) ||
        !add_duration(body, "lockDuration", REQUIRED, &claim.until_ms, error) ||
        !field_integer(body, "numberOfTasks", OPTIONAL, 1, INT32_MAX, &count, error) ||
        !field_text(body, "scopeType", OPTIONAL, TEXT_LENGTH_MAX, &scope_type, error)) {
        return false;
    }
    claim.count_max = (int)MIN(count, PAGE_ROWS_MAX);
    List jobs = {0};
    if (string_equals(scope_type, "bpmn") && !jobs_claim(request->server, &claim, &jobs, error)) {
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
static const Job *find_own_job(Request *request, const Json *body, Error *error) {
    const char *worker = NULL;
    const Job *job = read_worker(body, &worker, error) ? worker_job_find(request, error) : NULL;
    if (job && !string_equals(job->holder, worker)) {
        error_raise(error, &JOB_NOT_HELD, PARAMS("workerId", worker));
        return NULL;
    }
    return job;
}

static bool end_job(Request *request, CommandKind kind, Error *error) {
    const Json *body = request_json(request, error);
    const Job *job = find_own_job(request, body, error);
    FlowableVariables variables;
    if (!job || !flowable_variables_read(body, "variables", &variables, error)) {
        return false;
    }
    Operation *ending = job_ending(request->arena, &request->caller, job, kind);
    Command *command = &ending->command;
    command->variables = variables.values;
    command->variable_types = variables.types;
    Json *details = json_copy(ending->arena, command->details);
    json_put_string(ending->arena, details, "workerId", job->holder);
    command->details = details;
    if (!field_text(body, "errorCode", OPTIONAL, TEXT_LENGTH_MAX, &command->error_code, error)) {
        return false;
    }
    if (command_run_and_acknowledge(request, ending, 204, error)) {
        return true;
    }
    if (!error_is(error, "idempotency_key_reused")) {
        give_up_if_hopeless(request->server, job, &ending->error, error);
    }
    return false;
}

static bool complete(Request *request, Error *error) {
    return end_job(request, COMMAND_FIRE, error);
}

static bool throw_error(Request *request, Error *error) {
    return end_job(request, COMMAND_THROW_ERROR, error);
}

static bool fail(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const Job *job = find_own_job(request, body, error);
    if (!job) {
        return false;
    }
    int64_t retries = -1;
    int64_t due_at_ms = clock_now_ms();
    const char *message = "The worker gave no reason.";
    const char *details = NULL;
    if (!field_integer(body, "retries", OPTIONAL, -1, RETRIES_MAX, &retries, error) ||
        !add_duration(body, "retryTimeout", OPTIONAL, &due_at_ms, error) ||
        !field_text(body, "errorMessage", OPTIONAL, JSON_BODY_BYTES_MAX, &message, error) ||
        !field_text(body, "errorDetails", OPTIONAL, JSON_BODY_BYTES_MAX, &details, error)) {
        return false;
    }
    const char *problem = string_is_empty(details)
                              ? message
                              : arena_printf(request->arena, "%s\n\n%s", message, details);
    return job_release(request->server, job, retries < 0 ? job->attempts_left - 1 : (int)retries,
                       due_at_ms, problem, error) &&
           reply_nothing(request);
}

static bool free_job(Request *request, Error *error) {
    const Job *job = find_own_job(request, request_json(request, error), error);
    return job &&
           job_release(request->server, job, job->attempts_left, clock_now_ms(), NULL, error) &&
           reply_nothing(request);
}

static bool free_all_jobs(Request *request, Error *error) {
    const char *worker = NULL;
    if (!read_worker(request_json(request, error), &worker, error)) {
        return false;
    }
    Sql *sql = sql_of(request->arena,
                      "UPDATE ru_wait FORCE INDEX (by_name) SET locked_by = NULL, due_at_ms = %ld"
                      " WHERE tenant = %s AND kind = 'worker' AND locked_by = %s",
                      clock_now_ms(), request->caller.tenant, worker);
    return work_write(request->work, sql, error) && reply_nothing(request);
}

const Route WORKER_API_ROUTES[] = {
    {"POST", "/acquire/jobs", MAY_WORK_ON_JOBS, acquire, .summary = "Lock jobs of a topic"},
    {"POST", "/acquire/jobs/{id}/complete", MAY_WORK_ON_JOBS, complete,
     .summary = "Complete a job"},
    {"POST", "/acquire/jobs/{id}/bpmnError", MAY_WORK_ON_JOBS, throw_error,
     .summary = "End a job with a BPMN error"},
    {"POST", "/acquire/jobs/{id}/fail", MAY_WORK_ON_JOBS, fail, .summary = "Report a failure"},
    {"POST", "/unacquire/jobs/{id}", MAY_WORK_ON_JOBS, free_job, .summary = "Give a job back"},
    {"POST", "/unacquire/jobs", MAY_WORK_ON_JOBS, free_all_jobs,
     .summary = "Give all of a worker's jobs back"},
    {"GET", "/jobs", MAY_WORK_ON_JOBS, list_worker_jobs, .summary = "List the workers' jobs"},
    {"GET", "/jobs/{id}", MAY_WORK_ON_JOBS, get_worker_job, .summary = "Get a worker's job"},
    {0},
};

const RouteTable worker_routes = {FLOWABLE_TABLE("/external-job-api", WORKER_API_ROUTES)};
