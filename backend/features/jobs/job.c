#include "backend/features/jobs/job.h"

#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "backend/store/repository/catalog.h"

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
static bool by_state(Work *work G_GNUC_UNUSED, Sql *sql, SqlText condition G_GNUC_UNUSED,
                     const Json *state, Error *error G_GNUC_UNUSED) {
    int64_t now_ms = clock_now_ms();
    sql_add(sql,
            " AND CASE WHEN is_dead THEN 'dead' WHEN is_suspended THEN 'suspended'"
            " WHEN locked_by IS NOT NULL AND due_at_ms > %ld THEN 'running'"
            " WHEN kind = 'timer' OR due_at_ms > %ld THEN 'timer' ELSE 'waiting' END = %s",
            now_ms, now_ms, json_string(state));
    return true;
}

static bool by_instance(Work *work, Sql *sql, SqlText condition G_GNUC_UNUSED, const Json *given,
                        Error *error G_GNUC_UNUSED) {
    RecordId id = {0};
    bool is_id = record_id_parse(work->arena, json_string(given), &id);
    sql_add(sql, " AND job.instance_id = %ld", is_id ? id.instance_id : 0);
    return true;
}

static Json *show(Work *work, const Job *job) {
    Arena *arena = work->arena;
    const Node *node = job_node(work->server, job, &(Error){.arena = arena});
    const Text failure = {job->last_error,
                          job->last_error_zh ? job->last_error_zh : job->last_error};
    bool has_worker = job_is_held(job) && string_equals(job->kind, "worker");
    Json *shown = params_to_json(
        arena,
        PARAMS("id", record_id_format(arena, job->id), "kind", job->kind, "state", state_of(job),
               "name", job->name, "instanceId",
               record_id_format(arena, (RecordId){job->id.instance_id, job->process}), "processKey",
               job->process_key, "businessKey", job->business_key, "activityId", job->activity_id,
               "activityName", node ? node->name : NULL, "worker", has_worker ? job->holder : NULL,
               "lastError", text_in(failure, work->language)));
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    const Definition *latest =
        catalog.latest(catalog.context, job->process_key, &(Error){.arena = arena});
    json_put_string(arena, shown, "processName", latest ? latest->process->name : NULL);
    json_put_integer(arena, shown, "attemptsLeft", job->attempts_left);
    json_put_time(arena, shown, "createdAt", job->created_at_ms);
    json_put_time(arena, shown, "dueAt", job->is_dead ? 0 : job->due_at_ms);
    return shown;
}

static bool show_all(Work *work, const Json *given G_GNUC_UNUSED, List rows, Json *items,
                     Error *error G_GNUC_UNUSED) {
    items->child = NULL;
    LIST_EACH (const Row, row, rows) {
        json_append(work->arena, items, show(work, job_from_row(work->arena, row)));
    }
    return true;
}

static const Filter FILTERS[] = {{"state", by_state, NULL}, {"instanceId", by_instance, NULL}, {0}};

const Listing JOBS = {JOB_TABLES, "job.tenant = @ AND " IS_JOB,         JOB_COLUMNS,
                      FILTERS,    .key = "job.instance_id, job.number", .finish = show_all};

bool job_retry(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const Job *job = job_find(work, id, error);
    const Node *node = job ? job_node(work->server, job, error) : NULL;
    if (!node) {
        return false;
    }
    Sql *sql = sql_new(work->arena);
    job_add_retry(sql, job->id,
                  string_equals(job->kind, "timer") ? TIMER_ATTEMPTS : node->service.attempts);
    const Result *result = work_write(work, sql, error);
    return result && (result->affected || error_raise(error, &JOB_NOT_FAILED, NULL)) &&
           audit_log_add(work, "job.retried", id, NULL, error);
}

Operation *job_skipping(Work *work, const Json *input, Error *error) {
    const Job *job = job_find(work, json_get_string(input, "id"), error);
    /* A timer with a name stands for a handler that could not start. */
    if (!job || (string_equals(job->kind, "timer") && !job->name &&
                 !error_raise(error, &TIMER_NOT_SKIPPED, NULL))) {
        return NULL;
    }
    Operation *skip = job_ending(work->arena, &work->caller, job, COMMAND_FIRE);
    Json *details = json_copy(skip->arena, skip->command.details);
    json_put_bool(skip->arena, details, "skipped", true);
    const Json *variables = json_get(input, "variables");
    skip->command.details = details;
    skip->command.comment = json_get_string(input, "comment");
    skip->command.variables = json_is_null(variables) ? NULL : variables;
    return skip;
}
