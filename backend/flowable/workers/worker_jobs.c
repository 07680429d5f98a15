#include "backend/flowable/workers/worker_jobs.h"

#include "backend/platform/support/clock.h"

Json *worker_job_show(const Request *request, const Job *job) {
    Arena *arena = request->arena;
    const Node *node = job_node(request->server, job, &(Error){.arena = arena});
    const char *id = record_id_format(arena, job->id);
    int64_t instance_id = job->id.instance_id;
    bool is_held = job_is_held(job);
    Json *shown = params_to_json(
        arena, PARAMS("id", id, "url", flowable_url(request, arena_printf(arena, "/jobs/%s", id)),
                      "correlationId", id, "processInstanceId",
                      record_id_format(arena, (RecordId){instance_id, job->process}),
                      "processDefinitionId", job->definition_id, "executionId",
                      record_id_format(arena, (RecordId){instance_id, job->execution}), "scopeId",
                      NULL, "subScopeId", NULL, "scopeDefinitionId", NULL, "scopeType", NULL,
                      "elementId", job->activity_id, "elementName", node ? node->name : NULL,
                      "exceptionMessage", job->last_error, "dueDate", NULL, "createTime",
                      flowable_time(arena, job->created_at_ms), "tenantId",
                      flowable_tenant_id(job->tenant), "lockOwner", is_held ? job->holder : NULL,
                      "lockExpirationTime",
                      flowable_time(arena, job->due_at_ms > clock_now_ms() ? job->due_at_ms : 0)));
    json_put_integer(arena, shown, "retries", job->attempts_left);
    return shown;
}

Job *worker_job_find(Work *work, const char *id, Error *error) {
    Job *job = job_find(work, id, error);
    if (job && (!string_equals(job->kind, "worker") || job->is_dead)) {
        error_raise(error, &JOB_NOT_FOUND, NULL);
        return NULL;
    }
    return job;
}

/* The condition is the column that has the record's number. */
static bool by_record(Work *work, Sql *sql, SqlText column, const Json *value,
                      Error *error G_GNUC_UNUSED) {
    RecordId id = {0};
    bool is_id = record_id_parse(work->arena, json_string(value), &id);
    sql_add(sql, " AND job.instance_id = %ld AND %d = ", is_id ? id.instance_id : 0, id.number);
    sql_add_text(sql, column);
    return true;
}

/* ? is the present time. */
static bool when_true_now(Work *work, Sql *sql, SqlText condition, const Json *value,
                          Error *error) {
    return !filter_is_true(value) ||
           by_time(work, sql, condition, json_new_integer(work->arena, clock_now_ms()), error);
}

static const Filter FILTERS[] = {
    {"id", by_record, "job.number"},
    {"processInstanceId", by_record, "job.process"},
    {"executionId", by_record, "job.execution"},
    {"processDefinitionId", by_column, "process.definition_id"},
    {"elementId", by_column, "job.activity_id"},
    {"locked", when_true_now, "job.locked_by IS NOT NULL AND job.due_at_ms > ?"},
    {"unlocked", when_true_now, "job.locked_by IS NULL OR job.due_at_ms <= ?"},
    {"withException", when_true, "job.last_error IS NOT NULL"},
    {0},
};

bool worker_jobs_select(Work *work, const Json *given, const FlowablePage *page, List *jobs,
                        int64_t *total, Error *error) {
    Sql *conditions = sql_of(
        work->arena, " AND job.kind = 'worker' AND NOT job.is_dead AND NOT job.is_suspended");
    if (!filters_add(work, conditions, FILTERS, given, error)) {
        return false;
    }
    Sql *sql = job_select(work->arena, work->caller.tenant);
    sql_add_part(sql, conditions);
    flowable_page_add_sql(sql, page, "job.instance_id, job.number");
    size_t total_at = sql_statement(
        sql, "SELECT COUNT(*) AS total" FROM_JOBS " WHERE job.tenant = %s", work->caller.tenant);
    sql_add_part(sql, conditions);
    const Result *results = work_read(work, sql, error);
    LIST_EACH (const Row, row, results ? results->rows : (List){0}) {
        list_append(work->arena, jobs, job_from_row(work->arena, row));
    }
    *total = results ? row_integer(result_row(&results[total_at]), "total") : 0;
    return results;
}
