/* The admin's view of timers and jobs. */
#include "backend/features/jobs/job.h"
#include "backend/http/route.h"
#include "backend/http/run_once.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"

enum {
    COMMENT_MAX = 10000
};

static const ErrorType JOB_NOT_FAILED = {
    "job_not_failed",
    ERROR_CONFLICT,
    {"Only a job that has failed, and is not running now, can be retried.",
     "只有已失败且未在运行的作业才能重试。"},
    {"Refresh the list.", "请刷新列表。"}};

static const ErrorType TIMER_NOT_SKIPPED = {
    "timer_not_skippable",
    ERROR_REFUSED,
    {"A timer cannot be skipped.", "定时器不能跳过。"},
    {"Retry it, or move or cancel the request.", "请重试，或移动、取消该申请。"}};

static const char *const STATES[] = {"waiting", "running", "timer", "suspended", "dead", NULL};

static const char *state_of(const Job *job) {
    if (job->is_dead || job->is_suspended) {
        return job->is_dead ? "dead" : "suspended";
    }
    if (job_is_held(job)) {
        return "running";
    }
    return string_equals(job->kind, "timer") || job->due_at_ms > clock_now_ms() ? "timer"
                                                                                : "waiting";
}

/* state_of, in SQL. */
static void add_state_filter(Sql *sql, const char *state) {
    int64_t now_ms = clock_now_ms();
    sql_add(sql,
            " AND CASE WHEN is_dead THEN 'dead' WHEN is_suspended THEN 'suspended'"
            " WHEN locked_by IS NOT NULL AND due_at_ms > %ld THEN 'running'"
            " WHEN kind = 'timer' OR due_at_ms > %ld THEN 'timer' ELSE 'waiting' END = %s",
            now_ms, now_ms, state);
}

static Json *show(Request *request, const Job *job) {
    Arena *arena = request->arena;
    const Node *node = job_node(request->server, job, &(Error){.arena = arena});
    bool has_worker = job_is_held(job) && string_equals(job->kind, "worker");
    Json *shown = params_to_json(
        arena, PARAMS("id", record_id_format(arena, job->id), "kind", job->kind, "state",
                      state_of(job), "name", job->name, "instanceId",
                      record_id_format(arena, (RecordId){job->id.instance_id, job->process}),
                      "processKey", job->process_key, "businessKey", job->business_key,
                      "activityId", job->activity_id, "activityName", node ? node->name : NULL,
                      "worker", has_worker ? job->holder : NULL, "lastError", job->last_error));
    json_put_integer(arena, shown, "attemptsLeft", job->attempts_left);
    json_put_time(arena, shown, "createdAt", job->created_at_ms);
    json_put_time(arena, shown, "dueAt", job->is_dead ? 0 : job->due_at_ms);
    return shown;
}

static bool add_filters(Request *request, const Page *page, Sql *sql, Error *error) {
    const char *state = request_query(request, "state");
    const char *instance_id = request_query(request, "instanceId");
    RecordId id = {0};
    if (state) {
        if (!field_choice(request->query, "state", OPTIONAL, STATES, &(int){0}, error)) {
            return false;
        }
        add_state_filter(sql, state);
    }
    if (instance_id) {
        bool is_id = record_id_parse(request->arena, instance_id, &id);
        sql_add(sql, " AND job.instance_id = %ld", is_id ? id.instance_id : 0);
    }
    if (page->after) {
        if (!record_id_parse(request->arena, page->after, &id)) {
            return page_refuse_cursor(error);
        }
        sql_add(sql, " AND (job.instance_id < %ld OR job.instance_id = %ld AND job.number < %d)",
                id.instance_id, id.instance_id, id.number);
    }
    sql_add(sql, " ORDER BY job.instance_id DESC, job.number DESC LIMIT %d", page->limit + 1);
    return true;
}

static bool list_jobs(Request *request, Error *error) {
    Arena *arena = request->arena;
    Page page;
    Sql *sql = job_select(arena, request->caller.tenant);
    if (!request_page(request, &page, error) || !add_filters(request, &page, sql, error)) {
        return false;
    }
    const Result *result = work_read(request->work, sql, error);
    if (!result) {
        return false;
    }
    List rows = result->rows;
    bool has_more = page_trim(&page, &rows);
    Json *items = json_new_array(arena);
    const char *last_id = NULL;
    LIST_EACH (const Row, row, rows) {
        Json *item = json_append(arena, items, show(request, job_from_row(arena, row)));
        last_id = json_get_string(item, "id");
    }
    return reply_page(request, items, has_more ? last_id : NULL);
}

static bool retry_job(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Job *job = job_find(request->work, id, error);
    const Node *node = job ? job_node(request->server, job, error) : NULL;
    if (!node) {
        return false;
    }
    int attempts = string_equals(job->kind, "timer") ? TIMER_ATTEMPTS : node->service.attempts;
    int64_t now_ms = clock_now_ms();
    Sql *sql = sql_of(request->arena,
                      "UPDATE ru_wait SET attempts_left = IF(is_dead, %d, attempts_left),"
                      " is_dead = FALSE, locked_by = NULL, due_at_ms = %ld"
                      " WHERE instance_id = %ld AND number = %d"
                      " AND (is_dead OR last_error IS NOT NULL)"
                      " AND (locked_by IS NULL OR due_at_ms <= %ld)",
                      attempts, now_ms, job->id.instance_id, job->id.number, now_ms);
    const Result *result = work_write(request->work, sql, error);
    return result && (result->affected || error_raise(error, &JOB_NOT_FAILED, NULL)) &&
           audit_log_add(request->work, "job.retried", id, NULL, error) && reply_nothing(request);
}

/* To drop a job would strand its request, so the request goes on without it. */
static bool skip_job(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const Job *job = body ? job_find(request->work, request_path(request, "id"), error) : NULL;
    if (!job) {
        return false;
    }
    if (string_equals(job->kind, "timer")) {
        return error_raise(error, &TIMER_NOT_SKIPPED, NULL);
    }
    Operation *skip = job_ending(request->arena, &request->caller, job, COMMAND_FIRE);
    Command *command = &skip->command;
    Json *details = json_copy(skip->arena, command->details);
    json_put_bool(skip->arena, details, "skipped", true);
    command->details = details;
    return fields_only(body, PARAMS("comment", "variables"), error) &&
           field_text(body, "comment", REQUIRED, COMMENT_MAX, &command->comment, error) &&
           field_object(body, "variables", OPTIONAL, &command->variables, error) &&
           command_run_and_acknowledge(request, skip, 204, error);
}

static const Route ROUTES[] = {
    {"GET", "/jobs", MAY_MEND_JOBS, list_jobs, .summary = "List timers and jobs",
     .query = "{state?: 'waiting'|'running'|'timer'|'suspended'|'dead', instanceId?}",
     .reply = "page(Job)"},
    {"POST", "/jobs/{id}/retry", MAY_MEND_JOBS, retry_job,
     .summary = "Run a failed job now; a dead one gets its attempts back"},
    {"POST", "/jobs/{id}/skip", MAY_MEND_JOBS, skip_job,
     .summary = "Discard a service task's job, and let its request go on",
     .body = "{comment, variables?: object}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Job", "{id, kind: 'timer'|'worker'|'endpoint',"
            " state: 'waiting'|'running'|'timer'|'suspended'|'dead', name?, instanceId, processKey,"
            " businessKey?, activityId, activityName?, worker?, lastError?, attemptsLeft: integer,"
            " createdAt: time, dueAt?: time}"},
    {0},
};

const RouteTable job_routes = {
    .prefix = API_PREFIX, .tag = "Jobs", .routes = ROUTES, .shapes = SHAPES};
