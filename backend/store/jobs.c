#include "backend/store/jobs.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/store/repository/catalog.h"
#include "engine/api/view/view.h"
#include "engine/state/amendment.h"

const ErrorType JOB_NOT_FOUND = {"job_not_found",
                                 ERROR_NOT_FOUND,
                                 {"There is no such job. It may have been finished or undone.",
                                  "该作业不存在，可能已完成或已被撤销。"},
                                 {"Nothing more needs to be done for it.", "无需再处理该作业。"}};

#define OF(table, column)                                                                          \
    { #column, AS_COLUMN, #table "." #column }
const Member JOB_COLUMNS[] = {OF(job, instance_id),
                              OF(job, number),
                              OF(job, tenant),
                              OF(job, kind),
                              OF(job, name),
                              OF(job, process_key),
                              {"definition_id", AS_COLUMN,
                               "IFNULL(job.definition_id, process.definition_id) AS definition_id"},
                              OF(process, business_key),
                              OF(job, activity_id),
                              OF(job, process),
                              OF(job, execution),
                              OF(job, created_at_ms),
                              OF(job, due_at_ms),
                              OF(job, attempts_left),
                              OF(job, is_suspended),
                              OF(job, is_dead),
                              OF(job, locked_by),
                              OF(job, last_error),
                              OF(job, last_error_zh),
                              {0}};

Sql *job_select(Arena *arena, const char *tenant) {
    Sql *sql = sql_of(arena, "SELECT ");
    for (const Member *column = JOB_COLUMNS; column->name; column++) {
        sql_add_text(sql, (SqlText){column->sql});
        sql_add(sql, column[1].name ? ", " : FROM_JOBS);
    }
    sql_add(sql, " WHERE job.tenant = %s AND " IS_JOB, tenant);
    return sql;
}

Job *job_from_row(Arena *arena, const Row *row) {
    Job *job = ARENA_NEW(arena, Job);
    *job = (Job){.id = {row_integer(row, "instance_id"), (Number)row_integer(row, "number")},
                 .tenant = row_text(row, "tenant"),
                 .kind = row_text(row, "kind"),
                 .name = row_text(row, "name"),
                 .process_key = row_text(row, "process_key"),
                 .definition_id = row_text(row, "definition_id"),
                 .business_key = row_text(row, "business_key"),
                 .activity_id = row_text(row, "activity_id"),
                 .process = (Number)row_integer(row, "process"),
                 .execution = (Number)row_integer(row, "execution"),
                 .created_at_ms = row_integer(row, "created_at_ms"),
                 .due_at_ms = row_integer(row, "due_at_ms"),
                 .attempts_left = (int)row_integer(row, "attempts_left"),
                 .is_suspended = row_bool(row, "is_suspended"),
                 .is_dead = row_bool(row, "is_dead"),
                 .holder = row_text(row, "locked_by"),
                 .last_error = row_text(row, "last_error"),
                 .last_error_zh = row_text(row, "last_error_zh")};
    return job;
}

Job *job_find(Work *work, const char *id, Error *error) {
    RecordId record = {0};
    if (!record_id_parse(work->arena, id, &record)) {
        error_raise(error, &JOB_NOT_FOUND, NULL);
        return NULL;
    }
    Sql *sql = job_select(work->arena, work->caller.tenant);
    sql_add(sql, " AND job.instance_id = %ld AND job.number = %d", record.instance_id,
            record.number);
    const Result *result = work_read(work, sql, error);
    if (result && !result_row(result)) {
        error_raise(error, &JOB_NOT_FOUND, NULL);
    }
    return result && result_row(result) ? job_from_row(work->arena, result_row(result)) : NULL;
}

bool job_is_held(const Job *job) {
    return job->holder && job->due_at_ms > clock_now_ms();
}

const Node *job_node(Server *server, const Job *job, Error *error) {
    Catalog catalog = catalog_open(server, error->arena, job->tenant);
    const Definition *definition = catalog.by_id(catalog.context, job->definition_id, error);
    const Node *node = definition ? process_find_node(definition->process, job->activity_id) : NULL;
    if (definition && !node) {
        error_raise(error, &JOB_NOT_FOUND, NULL);
    }
    return node;
}

typedef struct Claiming {
    const Claim *claim;
    List *jobs;
} Claiming;

static void add_keys(Sql *sql, const Result *found) {
    sql_add(sql, " AND (FALSE");
    LIST_EACH (const Row, row, found->rows) {
        sql_add(sql, " OR job.instance_id = %ld AND job.number = %ld",
                row_integer(row, "instance_id"), row_integer(row, "number"));
    }
    sql_add(sql, ")");
}

static bool claim_free_jobs(Work *work, void *context, Error *error) {
    const Claiming *claiming = context;
    const Claim *claim = claiming->claim;
    Arena *arena = work->arena;
    /* The order follows the index. Were there a sort, it would lock every job of the topic. */
    Sql *search = sql_of(arena,
                         "SELECT instance_id, number FROM ru_wait FORCE INDEX (by_lane)"
                         " WHERE tenant = %s AND kind = %s AND name = %s"
                         " AND is_dead = 0 AND is_suspended = 0"
                         " AND (NOT is_withdrawn OR kind = 'endpoint' AND locked_by IS NOT NULL)"
                         " AND due_at_ms <= %ld LIMIT %d FOR UPDATE SKIP LOCKED",
                         claim->tenant, claim->kind, claim->name, clock_now_ms(), claim->count_max);
    const Result *found = work_write(work, search, error);
    *claiming->jobs = (List){0};
    if (!found || !found->rows.count) {
        return found;
    }
    Sql *sql = sql_of(arena,
                      "UPDATE ru_wait job FORCE INDEX (PRIMARY) SET locked_by = %s, due_at_ms = %ld"
                      " WHERE TRUE",
                      claim->holder, claim->until_ms);
    add_keys(sql, found);
    sql_append_batch(sql, job_select(arena, claim->tenant));
    add_keys(sql, found);
    const Result *results = work_write(work, sql, error);
    LIST_EACH (const Row, row, results ? results[1].rows : (List){0}) {
        list_append(arena, claiming->jobs, job_from_row(arena, row));
    }
    return results;
}

bool jobs_claim(Server *server, const Claim *claim, List *jobs, Error *error) {
    return work_run(server, error->arena, &(Caller){.tenant = claim->tenant}, claim_free_jobs,
                    &(Claiming){claim, jobs}, error);
}

typedef struct Reading {
    const Job *job;
    JobInput *input;
} Reading;

/* The nearest execution's variable hides those further out. */
static Json *declared_types(Arena *arena, const Execution *execution) {
    Json *types = json_new_object(arena);
    GHashTable *seen = arena_string_map(arena);
    for (; execution; execution = execution_outward(execution)) {
        LIST_EACH (const Variable, variable, execution->variables) {
            if (g_hash_table_add(seen, (char *)variable->name) && variable->type) {
                json_put_string(arena, types, variable->name, variable->type);
            }
        }
    }
    return types;
}

static Json *describe_original(Arena *arena, const Json *amends) {
    Json *link = amends ? amendment_link(arena, amends) : NULL;
    if (link) {
        json_put_string(arena, link, "businessKey", json_get_string(amends, "businessKey"));
    }
    return link;
}

static Json *describe_undone(const StoredInstance *stored, const Execution *execution) {
    const Execution *undoing = execution_undoing(execution->parent);
    return undoing ? params_to_json(stored->arena,
                                    PARAMS("activityId", undoing->node->id, "jobId",
                                           instance_id_of(stored->arena, stored->instance,
                                                          undoing->effect->job)))
                   : NULL;
}

static bool read_input(StoredInstance *stored, void *context, Error *error) {
    const Reading *reading = context;
    const Job *job = reading->job;
    if (!instance_find_wait(stored->instance, job->id.number)) {
        return error_raise(error, &JOB_NOT_FOUND, NULL);
    }
    const Execution *execution = instance_find_execution(stored->instance, job->execution);
    *reading->input = (JobInput){
        view_job_input(stored->arena, &stored->world, stored->instance, job->id.number, error),
        execution->node->inputs.count ? NULL : declared_types(stored->arena, execution),
        execution->node->service.body != NULL,
        describe_original(stored->arena, stored->instance->amends),
        describe_undone(stored, execution)};
    return reading->input->variables != NULL;
}

bool job_read_input(Server *server, const Job *job, JobInput *input, Error *error) {
    return stored_instance_read(server, error->arena, job->tenant, job->id.instance_id, read_input,
                                &(Reading){job, input}, error);
}

static bool check_holder(Transaction *transaction, Operation *operation, Error *error) {
    const Job *job = operation->context;
    Sql *sql = sql_of(operation->arena,
                      "SELECT 1 FROM ru_wait WHERE instance_id = %ld AND number = %d"
                      " AND locked_by <=> %s FOR UPDATE",
                      job->id.instance_id, job->id.number, job->holder);
    const Result *held = connection_run(transaction->connection, sql, error);
    return held && (result_row(held) || error_raise(error, &JOB_NOT_FOUND, NULL));
}

Operation *job_ending(Arena *arena, const Caller *caller, const Job *job, CommandKind kind) {
    Operation *operation = operation_new(arena, caller, job->id.instance_id, kind);
    operation->command.actor = access_actor_using(caller, MAY_END_JOBS);
    operation->command.wait = job->id.number;
    operation->command.details = params_to_json(
        operation->arena,
        PARAMS("jobId", record_id_format(arena, job->id),
               string_equals(job->kind, "worker") ? "topic" : "endpoint", job->name));
    operation->prepare = check_holder;
    operation->context = (void *)job;
    return operation;
}

bool job_postpone(Server *server, const Job *job, int64_t due_at_ms, Error *error) {
    Sql *sql = sql_of(error->arena,
                      "UPDATE ru_wait SET due_at_ms = %ld"
                      " WHERE instance_id = %ld AND number = %d AND locked_by = %s",
                      due_at_ms, job->id.instance_id, job->id.number, job->holder);
    return database_run(server->database, sql, error);
}

/* The timer beside it has the engine give it up. */
static bool release_withdrawn(Server *server, const Job *job, int64_t due_at_ms, Error *error) {
    Sql *sql = sql_of(error->arena,
                      "UPDATE ru_wait job JOIN ru_wait timer USING (instance_id, execution)"
                      " SET job.locked_by = NULL, job.due_at_ms = %ld, timer.due_at_ms = %ld"
                      " WHERE instance_id = %ld AND job.number = %d AND job.locked_by = %s"
                      " AND job.is_withdrawn AND timer.kind = 'timer'",
                      due_at_ms, clock_now_ms(), job->id.instance_id, job->id.number, job->holder);
    return database_run(server->database, sql, error);
}

bool job_release(Server *server, const Job *job, int attempts_left, int64_t due_at_ms, Text problem,
                 Error *error) {
    Sql *sql = sql_of(error->arena,
                      "UPDATE ru_wait SET locked_by = NULL, attempts_left = %d, is_dead = %d,"
                      " due_at_ms = %ld, last_error = COALESCE(LEFT(%s, 4000), last_error),"
                      " last_error_zh = IF(%d, LEFT(%s, 4000), last_error_zh)"
                      " WHERE instance_id = %ld AND number = %d AND locked_by = %s"
                      " AND NOT is_withdrawn",
                      attempts_left, attempts_left <= 0, due_at_ms, problem.english,
                      problem.english != NULL, problem.chinese, job->id.instance_id, job->id.number,
                      job->holder);
    const Result *result = database_run(server->database, sql, error);
    if (result && !result->affected) {
        return release_withdrawn(server, job, due_at_ms, error);
    }
    if (result && attempts_left <= 0) {
        log_event(LOG_WARNING, "job_dead",
                  PARAMS("job", record_id_format(error->arena, job->id), "name", job->name, "cause",
                         problem.english));
    }
    return result;
}

bool jobs_unclaim(Work *work, const char *holder, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "UPDATE ru_wait FORCE INDEX (by_name) SET locked_by = NULL, due_at_ms = %ld"
                      " WHERE tenant = %s AND kind = 'worker' AND locked_by = %s",
                      clock_now_ms(), work->caller.tenant, holder);
    return work_write(work, sql, error);
}

static void add_revival(Sql *sql, RecordId job, int64_t due_at_ms, int attempts_if_dead) {
    sql_statement(sql,
                  "UPDATE ru_wait SET attempts_left = IF(is_dead, %d, attempts_left),"
                  " is_dead = FALSE, locked_by = NULL, due_at_ms = %ld"
                  " WHERE instance_id = %ld AND number = %d AND NOT is_withdrawn",
                  attempts_if_dead, due_at_ms, job.instance_id, job.number);
}

void job_add_rescheduling(Sql *sql, RecordId job, int64_t due_at_ms, int attempts_if_dead) {
    add_revival(sql, job, due_at_ms, attempts_if_dead);
    sql_add(sql, " AND locked_by IS NULL");
}

void job_add_retry(Sql *sql, RecordId job, int attempts_if_dead) {
    int64_t now_ms = clock_now_ms();
    add_revival(sql, job, now_ms, attempts_if_dead);
    sql_add(sql,
            " AND (is_dead OR last_error IS NOT NULL)"
            " AND (locked_by IS NULL OR due_at_ms <= %ld)",
            now_ms);
}

void timer_add_failure(Sql *sql, RecordId timer, int64_t attempts_left, int64_t due_at_ms,
                       Text problem) {
    sql_statement(sql,
                  "UPDATE ru_wait SET attempts_left = %ld, is_dead = %d, due_at_ms = %ld,"
                  " last_error = LEFT(%s, 4000), last_error_zh = LEFT(%s, 4000)"
                  " WHERE instance_id = %ld AND number = %d"
                  " AND attempts_left = %ld AND NOT is_suspended",
                  attempts_left, attempts_left <= 0, due_at_ms, problem.english, problem.chinese,
                  timer.instance_id, timer.number, attempts_left + 1);
}

void start_timers_add_removal(Sql *sql, const char *tenant, const char *process_key) {
    sql_statement(sql, "DELETE FROM ru_start_timer WHERE tenant = %s AND process_key = %s", tenant,
                  process_key);
}

void start_timer_add_row(Sql *sql, const char *tenant, const Definition *definition, int position,
                         int64_t due_at_ms) {
    sql_statement(sql,
                  "INSERT INTO ru_start_timer (tenant, process_key, position, definition_id,"
                  " due_at_ms, fired_count) VALUES (%s, %s, %d, %s, %ld, 0)",
                  tenant, definition->process->key, position, definition->id, due_at_ms);
}

static void add_start_timer_change(Sql *sql, const char *tenant, const char *process_key,
                                   int position, int64_t due_at_ms, bool has_fired) {
    if (due_at_ms) {
        sql_statement(sql,
                      "UPDATE ru_start_timer SET due_at_ms = %ld, fired_count = fired_count + %d",
                      due_at_ms, has_fired);
    } else {
        sql_statement(sql, "DELETE FROM ru_start_timer");
    }
    sql_add(sql, " WHERE tenant = %s AND process_key = %s AND position = %d", tenant, process_key,
            position);
}

void start_timer_add_move(Sql *sql, const char *tenant, const char *process_key, int position,
                          int64_t due_at_ms) {
    add_start_timer_change(sql, tenant, process_key, position, due_at_ms, false);
}

void start_timer_add_firing(Sql *sql, const char *tenant, const Definition *definition,
                            int position, int fired_count, int64_t next_at_ms) {
    add_start_timer_change(sql, tenant, definition->process->key, position, next_at_ms, true);
    sql_add(sql, " AND definition_id = %s AND fired_count = %d", definition->id, fired_count);
}
