/* Jobs as Flowable's workers see them. */
#include "backend/flowable/workers/worker_api.h"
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

Job *worker_job_find(Request *request, Error *error) {
    Job *job = job_find(request->work, request_path(request, "id"), error);
    if (job && (!string_equals(job->kind, "worker") || job->is_dead)) {
        error_raise(error, &JOB_NOT_FOUND, NULL);
        return NULL;
    }
    return job;
}

bool get_worker_job(Request *request, Error *error) {
    const Job *job = worker_job_find(request, error);
    return job && reply_json(request, 200, worker_job_show(request, job));
}

static void add_record_filter(const Request *request, Sql *sql, const char *parameter,
                              const char *column) {
    const char *text = request_query(request, parameter);
    RecordId id = {0};
    if (text) {
        bool is_id = record_id_parse(request->arena, text, &id);
        sql_add(sql, " AND job.instance_id = %ld AND %d = ", is_id ? id.instance_id : 0, id.number);
        sql_add_raw(sql, column);
    }
}

static bool is_asked(const Request *request, const char *flag) {
    const char *text = request_query(request, flag);
    return text && g_ascii_strcasecmp(text, "true") == 0;
}

static void add_filters(const Request *request, Sql *sql) {
    sql_add(sql,
            " AND job.kind = 'worker' AND NOT job.is_dead AND NOT job.is_suspended"
            " AND process.definition_id = COALESCE(%s, process.definition_id)"
            " AND job.activity_id = COALESCE(%s, job.activity_id)",
            request_query(request, "processDefinitionId"), request_query(request, "elementId"));
    add_record_filter(request, sql, "id", "job.number");
    add_record_filter(request, sql, "processInstanceId", "job.process");
    add_record_filter(request, sql, "executionId", "job.execution");
    if (is_asked(request, "locked")) {
        sql_add(sql, " AND job.locked_by IS NOT NULL AND job.due_at_ms > %ld", clock_now_ms());
    }
    if (is_asked(request, "unlocked")) {
        sql_add(sql, " AND (job.locked_by IS NULL OR job.due_at_ms <= %ld)", clock_now_ms());
    }
    if (is_asked(request, "withException")) {
        sql_add_raw(sql, " AND job.last_error IS NOT NULL");
    }
}

bool list_worker_jobs(Request *request, Error *error) {
    Arena *arena = request->arena;
    FlowablePage page;
    if (!flowable_page_read(request, NULL,
                            PARAMS("id", "job.instance_id", "dueDate", "job.due_at_ms",
                                   "createTime", "job.created_at_ms", "executionId",
                                   "job.instance_id", "processInstanceId", "job.instance_id",
                                   "retries", "job.attempts_left", "tenantId", "job.tenant"),
                            &page, error)) {
        return false;
    }
    Sql *sql = job_select(arena, request->caller.tenant);
    add_filters(request, sql);
    flowable_page_add_sql(sql, &page, "job.instance_id, job.number");
    size_t total_at = sql_statement(sql, "SELECT COUNT(*)" FROM_JOBS " WHERE job.tenant = %s",
                                    request->caller.tenant);
    add_filters(request, sql);
    const Result *results = work_read(request->work, sql, error);
    if (!results) {
        return false;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, results->rows) {
        json_append(arena, items, worker_job_show(request, job_from_row(arena, row)));
    }
    return flowable_reply_page(request, &page, items,
                               row_integer(result_row(&results[total_at]), 0), error);
}
